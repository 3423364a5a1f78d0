#pragma once

#include <atomic>

#include "web/web_server.hpp"

namespace assay {

/// Serves one browser on the loopback interface. Only requests that have its token, that name it as
/// their Host and that come from no other Origin reach the handler, with the path after the token.
class LocalServer {
public:
    using Handler = std::function<WebReply(const WebRequest&)>;

    /// Listens on a free port, in threads of its own, until it is destroyed.
    explicit LocalServer(const Handler& handler);

    /// With the token.
    std::string url() const;

private:
    bool admits(const WebRequest& request) const;

    std::string prefix_;
    std::atomic<int> port_ = 0;
    WebServer server_;
};

}  // namespace assay
