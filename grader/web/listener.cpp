#include "web/listener.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cstring>
#include <memory>

#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {

Descriptor listenOn(const std::string& host, int port) {
    const auto refusal = [&](const char* cause) {
        return InputError(format("cannot listen on port {} of {}: {}", port, host, cause));
    };
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error =
            ::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found))
        throw refusal(::gai_strerror(error));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, ::freeaddrinfo);
    Descriptor socket(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    // So that a restart need not wait for the last run's connections to expire.
    const int yes = 1;
    if (!socket || ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        ::bind(socket.get(), address->ai_addr, address->ai_addrlen) != 0 ||
        ::listen(socket.get(), SOMAXCONN) != 0)
        throw refusal(std::strerror(errno));
    return socket;
}

int portOf(const Descriptor& socket) {
    sockaddr_in6 address{};  // An IPv4 address has its port in the same place.
    socklen_t size = sizeof address;
    if (::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size) != 0)
        throwSystemError("find the server's port");
    return ntohs(address.sin6_port);
}

}  // namespace assay
