#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace assay {

/// Named texts: a URL's query, or a form.
class Fields {
public:
    Fields() = default;
    Fields(std::initializer_list<std::pair<const std::string, std::string>> values)
        : values_(values) {}

    void set(const std::string& name, const std::string& value) { values_[name] = value; }
    /// Empty if there is none.
    std::string operator[](const std::string& name) const {
        const auto found = values_.find(name);
        return found == values_.end() ? "" : found->second;
    }

private:
    std::map<std::string, std::string> values_;
};

struct WebRequest {
    std::string path;  ///< what follows the token and its slash
    Fields query;
    bool isPost = false;
    std::string body;
};

struct WebReply {
    std::string body;
    std::string type = "text/html; charset=utf-8";
    int status = 200;
    bool isForeign = false;    ///< a student's bytes, which get no rights at all
    std::string downloadName;  ///< if it is to be saved, and not shown
};

/// Serves one browser on the loopback interface. Only requests that have its token, that name it as
/// their Host and that come from no other Origin reach the handler.
class LocalServer {
public:
    using Handler = std::function<WebReply(const WebRequest&)>;

    /// Listens on a free port, in threads of its own, until it is destroyed.
    explicit LocalServer(Handler handler);
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;
    ~LocalServer();

    /// With the token.
    std::string url() const;

private:
    struct Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace assay
