#include "serve/checks.hpp"

#include "serve/log.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

fs::path reportFile(const ServeOptions& options, const std::string& id) {
    return options.inbox / "reports" / (id + ".json");
}

}  // namespace

Checks::Checks(const ServeOptions& options, std::shared_ptr<const Edition> edition,
               std::function<void()> onFinished)
    : options_(options), onFinished_(std::move(onFinished)), edition_(std::move(edition)) {
    removeUnfinishedWrites(options.inbox / "reports");
    for (unsigned made = 0; made < options.grader.jobs; ++made)
        workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Checks::stop() { workers_.clear(); }

std::shared_ptr<const Edition> Checks::edition() const {
    const std::lock_guard lock(mutex_);
    return edition_;
}

void Checks::setEdition(std::shared_ptr<const Edition> edition) {
    const std::lock_guard lock(mutex_);
    edition_.swap(edition);
    failed_.clear();
}

std::optional<CheckReport> Checks::reportOf(const std::string& id) const {
    return json::read<CheckReport>(readIfPresent(reportFile(options_, id)).value_or(""));
}

void Checks::ensure(CheckJob job, Urgency urgency) {
    if (!isPending(job.id)) {
        const auto report = reportOf(job.id);
        if (report && report->edition == edition()->id()) return;
    }
    const std::lock_guard lock(mutex_);
    if (const auto failed = failed_.find(job.id);
        failed != failed_.end() && failed->second.heldUntil)
        return;
    queue_.add(std::move(job), urgency);
    changed_.notify_one();
}

// The queue is read before the report, as a job leaves the queue only once its report is written.
Checks::Status Checks::statusOf(const std::string& id) const {
    std::unique_lock lock(mutex_);
    Status status{.place = queue_.placeOf(id), .hasFailed = failed_.contains(id)};
    lock.unlock();
    status.report = reportOf(id);
    return status;
}

bool Checks::isPending(const std::string& id) const {
    const std::lock_guard lock(mutex_);
    return queue_.holds(id);
}

std::size_t Checks::pending() const {
    const std::lock_guard lock(mutex_);
    return queue_.size();
}

Strings Checks::failures() const {
    const std::lock_guard lock(mutex_);
    Strings reasons;
    for (const auto& [id, failed] : failed_) addOnce(reasons, failed.reason);
    return reasons;
}

bool Checks::releaseFailures() {
    const std::lock_guard lock(mutex_);
    bool any = false;
    for (auto& [id, failed] : failed_) {
        if (!failed.heldUntil || *failed.heldUntil > std::chrono::steady_clock::now()) continue;
        failed.heldUntil.reset();
        any = true;
    }
    return any;
}

void Checks::run(const CheckJob& job, unsigned cores, const std::stop_token& stop) const {
    const auto current = edition();
    CheckOrder order{current->practiceRubric(), {}, options_.secrets(), options_.grader};
    order.options.jobs = cores;
    for (const auto& receipt : job.attempts)
        order.attempts.push_back(options_.inbox / receipt->folder() / "files");
    CheckReport report = checkInProcess(order, stop);
    report.edition = current->id();
    fs::create_directories(options_.inbox / "reports");
    writeAtomically(reportFile(options_, job.id), json::write(report));
}

void Checks::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    std::optional<CheckJob> job;
    while (changed_.wait(lock, stop, [&] { return (job = queue_.take()).has_value(); }) && job &&
           !stop.stop_requested()) {
        const unsigned cores = queue_.size() == 1 ? options_.grader.jobs : 1;
        lock.unlock();
        std::optional<std::string> fault;
        try {
            run(*job, cores, stop);
        } catch (const std::exception& error) {
            if (stop.stop_requested()) return;
            fault = error.what();
            logLine(
                format("{} was not checked: {}", job->attempts.back()->folder().string(), *fault));
        }
        lock.lock();
        if (fault) {
            Failed& failed = failed_[job->id];
            failed = {*fault, failed.count + 1,
                      std::chrono::steady_clock::now() +
                          std::chrono::seconds(5 << std::min(2 * failed.count, 10U))};
        } else {
            failed_.erase(job->id);
        }
        queue_.finish(*job);
        changed_.notify_all();
        onFinished_();
    }
}

}  // namespace assay
