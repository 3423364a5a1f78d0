#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>

#include "util/files.hpp"

namespace assay {

constexpr const char* plainTextType = "text/plain; charset=utf-8";
constexpr const char* jsonType = "application/json";

/// Named texts: a URL's query, a form, or headers.
class Fields {
public:
    Fields() = default;
    Fields(std::initializer_list<std::pair<const std::string, std::string>> values)
        : values_(values) {}

    void set(const std::string& name, const std::string& value) { values_[name] = value; }
    bool has(const std::string& name) const { return values_.contains(name); }
    /// Empty if there is none.
    std::string operator[](const std::string& name) const {
        const auto found = values_.find(name);
        return found == values_.end() ? "" : found->second;
    }

private:
    std::map<std::string, std::string> values_;
};

struct UploadedFile {
    std::string name;  ///< as it was sent, so not safe as a path
    fs::path location;
};

struct WebRequest {
    std::string path;  ///< without its first slash
    Fields query;
    Fields headers;  ///< by their names in lower case
    bool isPost = false;
    std::string body;                 ///< unless it is an upload
    std::vector<UploadedFile> files;  ///< if it is
    /// When its last byte came.
    std::chrono::system_clock::time_point arrived;
};

struct WebReply {
    std::string body;
    std::string type = "text/html; charset=utf-8";
    int status = 200;
    bool isForeign = false;    ///< somebody else's bytes, which get no rights at all
    std::string downloadName;  ///< if it is to be saved, and not shown
    std::string location;      ///< of a redirection
    fs::path file;             ///< sent in place of the body
    /// What follows the body. It is asked again and again, with no thread held, until it answers.
    std::function<std::optional<std::string>()> rest;
};

}  // namespace assay
