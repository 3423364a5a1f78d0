#pragma once

#include "web/messages.hpp"

namespace assay {

/// What is decided of a request from its headers, before any of its body is read.
struct Admission {
    std::optional<WebReply> refusal;
    std::size_t byteLimit = mebibyte;
    fs::path uploadFolder;  ///< if set, the body is a form, whose files are put here
    std::size_t fileLimit = 0;
    std::string party;           ///< if set, its requests share one thread
    std::shared_ptr<void> held;  ///< let go when the reply is made, or the connection is lost
};

struct WebHandlers {
    /// Must be quick, as every connection waits for it.
    std::function<Admission(const WebRequest&)> admit;
    /// Called from several threads.
    std::function<WebReply(const WebRequest&)> answer;
    /// The reply to a request whose body was past a limit, damaged or not stored.
    std::function<WebReply(const WebRequest&, int status, const std::string& reason)> refuse;
};

struct WebOptions {
    std::string host = "127.0.0.1";
    int port = 0;  ///< 0 for any that is free
    std::string referrerPolicy = "no-referrer";
};

/// An HTTP server in which a slow or idle connection holds no thread. It logs nothing, as paths
/// hold tokens.
class WebServer {
public:
    /// Listens, in threads of its own, until it is destroyed.
    WebServer(const WebOptions& options, WebHandlers handlers);
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer();

    int port() const;
    /// Asks at once for the `rest` of every reply that waits.
    void wake();

private:
    class Daemon;
    std::unique_ptr<Daemon> daemon_;
};

}  // namespace assay
