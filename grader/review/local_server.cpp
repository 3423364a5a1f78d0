#include "review/local_server.hpp"

#include <nettle/memops.h>

#include "util/format.hpp"
#include "web/random_id.hpp"

namespace assay {

// With no referrer at all, a browser would not name the page's own Origin either.
LocalServer::LocalServer(const Handler& handler)
    : prefix_(randomId(16) + "/"),
      server_({.referrerPolicy = "same-origin"},
              {[this](const WebRequest& request) {
                   if (admits(request)) return Admission();
                   return Admission{WebReply{
                       "Open the address that `assay review` printed when it last started.\n",
                       plainTextType, 403}};
               },
               [this, handler](WebRequest request) {
                   request.path.erase(0, prefix_.size());
                   return handler(request);
               },
               [](const WebRequest& /*request*/, int status, const std::string& reason) {
                   return WebReply{reason, plainTextType, status};
               }}) {
    port_ = server_.port();
}

// Host keeps out a site whose name was made to point here, and Origin one that posts here.
bool LocalServer::admits(const WebRequest& request) const {
    const std::string host = request.headers["host"], port = std::to_string(port_);
    if (host != "127.0.0.1:" + port && host != "localhost:" + port) return false;
    if (request.headers.has("origin") && request.headers["origin"] != "http://" + host)
        return false;
    return request.path.size() >= prefix_.size() &&
           ::memeql_sec(request.path.data(), prefix_.data(), prefix_.size()) != 0;
}

std::string LocalServer::url() const {
    return format("http://127.0.0.1:{}/{}", port_.load(), prefix_);
}

}  // namespace assay
