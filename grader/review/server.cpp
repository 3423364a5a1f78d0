// The only user of cpp-httplib.

#include "review/server.hpp"

#include <httplib.h>
#include <nettle/memops.h>

#include <atomic>
#include <thread>

#include "report/markup.hpp"
#include "review/random_id.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr const char* plainText = "text/plain; charset=utf-8";
constexpr const char* pagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' "
    "data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
constexpr const char* foreignPolicy = "default-src 'none'; sandbox; frame-ancestors 'none'";

void respond(WebReply reply, httplib::Response& response) {
    response.status = reply.status;
    response.set_header("Content-Security-Policy", reply.isForeign ? foreignPolicy : pagePolicy);
    response.set_header("X-Content-Type-Options", "nosniff");
    response.set_header("Cross-Origin-Resource-Policy", "same-origin");
    response.set_header("Referrer-Policy", "same-origin");
    response.set_header("Cache-Control", "no-store");
    if (!reply.downloadName.empty())
        response.set_header("Content-Disposition",
                            "attachment; filename*=UTF-8''" + urlSegment(reply.downloadName));
    if (reply.body.empty()) return response.set_content("", reply.type);
    // The library would spend longer compressing any other body than loopback takes to carry it.
    const auto body = std::make_shared<std::string>(std::move(reply.body));
    response.set_content_provider(
        body->size(), reply.type,
        [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            return offset < body->size() &&
                   sink.write(body->data() + offset, std::min(length, body->size() - offset));
        });
}

}  // namespace

struct LocalServer::Listener {
    Handler handler;
    std::string prefix = "/" + randomId(16) + "/";
    int port = 0;
    httplib::Server server;
    std::thread thread;
    std::atomic<bool> hasEnded = false;

    // Host keeps out a site whose name was made to point here, and Origin one that posts here.
    bool admits(const httplib::Request& request) const {
        const std::string host = request.get_header_value("Host");
        if (host != format("{}:{}", loopback, port) && host != format("localhost:{}", port))
            return false;
        if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
            return false;
        return request.path.size() >= prefix.size() &&
               ::memeql_sec(request.path.data(), prefix.data(), prefix.size()) != 0;
    }

    // The guard stands here, after the body was read, so that no body is taken for a request.
    void serve(const httplib::Request& request, httplib::Response& response) const {
        if (!admits(request))
            return respond({"Open the address that `assay review` printed when it last started.\n",
                            plainText, 403},
                           response);
        WebRequest asked{
            request.path.substr(prefix.size()), {}, request.method == "POST", request.body};
        for (const auto& [name, value] : request.params) asked.query.set(name, value);
        respond(handler(asked), response);
    }
};

LocalServer::LocalServer(Handler handler) : listener_(std::make_unique<Listener>()) {
    Listener& listener = *listener_;
    httplib::Server& server = listener.server;
    listener.handler = std::move(handler);
    const auto serve = [&listener](const httplib::Request& request, httplib::Response& response) {
        listener.serve(request, response);
    };
    // Bounded, as std::regex takes stack in proportion to what it matches.
    server.Get(".{0,200}", serve).Post(".{0,200}", serve);
    // The default, SO_REUSEPORT, would let another process share the port.
    server.set_socket_options([](auto /*socket*/) {});
    server.set_tcp_nodelay(true).set_payload_max_length(mebibyte);
    server.set_keep_alive_timeout(1).set_keep_alive_max_count(1000);
    listener.port = server.bind_to_any_port(loopback);
    if (listener.port < 0) throwSystemError(format("listen on {}", loopback));
    listener.thread = std::thread([&listener] {
        listener.server.listen_after_bind();
        listener.hasEnded = true;
    });
    // `stop` does nothing to a server that has yet to start.
    while (!server.is_running() && !listener.hasEnded) std::this_thread::yield();
}

LocalServer::~LocalServer() {
    listener_->server.stop();
    listener_->thread.join();
}

std::string LocalServer::url() const {
    return format("http://{}:{}{}", loopback, listener_->port, listener_->prefix);
}

}  // namespace assay
