#pragma once

#include <atomic>

#include "serve/checks.hpp"
#include "serve/class_book.hpp"
#include "serve/graded_class.hpp"
#include "serve/named_locks.hpp"
#include "serve/work_summary.hpp"
#include "web/repeater.hpp"

namespace assay {

/// All that is known of one student at one moment. Attempts are numbered from 1.
struct StudentState : StudentEntry {
    std::shared_ptr<const Edition> edition;
    std::shared_ptr<const GradedClass> graded;
    std::shared_ptr<const WorkSummary> work;
    Instant now;
    Strings checkIds;  ///< for each attempt
    /// For each, when the limit lets it be checked; empty if it does not, or it has nothing new.
    std::vector<std::optional<Instant>> checkTimes;

    /// The last attempt that brought new work, or 0.
    std::size_t latestWork() const;
    /// The last that may be checked by now, or 0.
    std::size_t latestAllowed() const;
};

/// The state behind the pages. It follows the assignment, the roster and the marks as their files
/// change, and sees that everybody's latest work is checked.
class Desk {
public:
    /// `onChecked` is called from any thread.
    Desk(ServeOptions options, std::function<void()> onChecked);

    /// No check runs after this.
    void close();

    const ServeOptions& options() const { return options_; }
    ClassBook& book() { return book_; }
    const Checks& checks() const { return checks_; }
    std::shared_ptr<const GradedClass> graded() const;

    /// Queues the check of their latest work if it is due. The key must be an account's.
    StudentState visit(const std::string& key, Urgency urgency);
    /// For the instructor: what could not be followed, and who came or went.
    Strings notices() const;

private:
    /// Something that is read again once its stamp has changed, and has then held still.
    struct Followed {
        std::string taken, seen;
        std::string fault;
        Instant retryAt = Instant::max();
    };

    std::shared_ptr<const Edition> firstEdition();
    std::shared_ptr<const Edition> prepareEdition();
    std::string stampOfRoster() const;
    void readRoster();
    fs::path resultsFolder() const;
    void readResults();
    bool follow(Followed& followed, const std::function<std::string()>& stamp,
                const std::function<void()>& read);
    void lookForChanges();
    std::shared_ptr<const WorkSummary> summaryOf(const StudentState& state) const;

    const ServeOptions options_;
    ClassBook book_;
    FolderSlot
        summaries_;      ///< a file for each student, so that memory does not grow with the class
    NamedLocks visits_;  ///< so that a summary is worked out once, however many ask
    mutable std::mutex mutex_;
    Followed assignment_, roster_, results_;
    Strings news_;
    std::shared_ptr<const GradedClass> graded_ = std::make_shared<GradedClass>();
    std::optional<Instant> nextSweep_ = Instant();  ///< when some check falls due
    std::atomic<bool> isClosing_ = false;
    Checks checks_;
    Repeater follower_;
};

}  // namespace assay
