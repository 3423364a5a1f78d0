#pragma once

#include "review/publisher.hpp"
#include "web/messages.hpp"

namespace assay {

/// The review's pages and actions, by path. It may be asked from any thread.
class ReviewSite {
public:
    ReviewSite(const fs::path& folder, std::string marker);

    /// Never throws: a fault becomes a reply that explains it.
    WebReply answer(const WebRequest& request);

    /// Brings the gradebooks up to date, after the last request.
    void close() { publisher_.finish(); }

private:
    WebReply show(const WebRequest& request);
    WebReply change(const WebRequest& request);
    WebReply status() const;
    std::string shown(const WebRequest& request, const std::string& text);

    std::string marker_;
    std::mutex mutex_;
    ReviewedClass reviewed_;
    Publisher publisher_;
};

}  // namespace assay
