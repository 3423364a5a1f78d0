#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace assay {

/// One rewritten line on standard error; in a log, a line now and then.
class Progress {
public:
    Progress(std::string verb, std::size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// May be called from any thread.
    void advance(const std::string& what);

private:
    std::mutex mutex_;
    std::string verb_;
    std::size_t total_;
    std::size_t done_ = 0;
    bool onTerminal_;
    std::chrono::steady_clock::time_point loggedAt_ = std::chrono::steady_clock::now();
};

}  // namespace assay
