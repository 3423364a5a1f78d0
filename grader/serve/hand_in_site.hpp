#pragma once

#include "serve/desk.hpp"
#include "serve/request_limit.hpp"
#include "web/web_server.hpp"

namespace assay {

/// `assay serve`. Every path begins with a token, and all else on a page is relative to that.
class HandInSite {
public:
    /// With no port, it takes the inbox's last one. With no `url`, links lead straight to it.
    HandInSite(ServeOptions options, const std::string& host, std::optional<int> port,
               const std::string& url);
    HandInSite(const HandInSite&) = delete;
    HandInSite& operator=(const HandInSite&) = delete;
    ~HandInSite();

    /// Where it listens.
    const std::string& address() const { return address_; }

private:
    Admission admit(const WebRequest& request);
    WebReply answer(const WebRequest& request);
    WebReply showStudent(const WebRequest& request, const std::string& key, bool isOwn);
    WebReply handIn(const WebRequest& request, const std::string& key);
    WebReply replaceLink(const WebRequest& request);
    /// Ends the reply with `rest` once that attempt's check has ended, or after `longest`.
    void awaitCheck(WebReply& reply, const StudentState& state, std::size_t attempt,
                    std::chrono::seconds longest, const std::function<std::string()>& rest);

    RequestLimit pages_{16, 600, 20}, uploads_{4, 60, 1}, waits_{8, 600, 20};
    std::atomic<WebServer*> listening_ = nullptr;
    Desk desk_;
    std::optional<WebServer> server_;
    std::string address_;
};

}  // namespace assay
