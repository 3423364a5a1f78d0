#pragma once

#include <condition_variable>
#include <thread>

#include "serve/check_process.hpp"
#include "serve/edition.hpp"
#include "serve/fair_queue.hpp"

namespace assay {

/// Runs checks on every core, and keeps their reports in the inbox. No mark rests on those.
class Checks {
public:
    /// `onFinished` is called, from any thread, when a check has ended well or badly.
    Checks(const ServeOptions& options, std::shared_ptr<const Edition> edition,
           std::function<void()> onFinished);
    Checks(const Checks&) = delete;
    Checks& operator=(const Checks&) = delete;
    ~Checks() { stop(); }

    void stop();

    std::shared_ptr<const Edition> edition() const;
    void setEdition(std::shared_ptr<const Edition> edition);

    /// Does nothing if it has a report of this edition, or has failed a moment ago.
    void ensure(CheckJob job, Urgency urgency);

    struct Status {
        std::optional<std::size_t> place;  ///< as in the queue
        std::optional<CheckReport> report;
        bool hasFailed = false;
    };
    Status statusOf(const std::string& id) const;
    bool isPending(const std::string& id) const;
    std::size_t pending() const;
    /// For the instructor: why the grader failed, each reason once.
    Strings failures() const;
    /// Lets those be tried again that failed long enough ago; false if there is none.
    bool releaseFailures();

private:
    struct Failed {
        std::string reason;
        unsigned count = 0;
        std::optional<std::chrono::steady_clock::time_point> heldUntil;
    };

    std::optional<CheckReport> reportOf(const std::string& id) const;
    void work(const std::stop_token& stop);
    void run(const CheckJob& job, unsigned cores, const std::stop_token& stop) const;

    const ServeOptions& options_;
    std::function<void()> onFinished_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::shared_ptr<const Edition> edition_;
    FairQueue queue_;
    std::map<std::string, Failed> failed_;
    std::vector<std::jthread> workers_;
};

}  // namespace assay
