#include "serve/desk.hpp"

#include "score/check_limit.hpp"
#include "serve/log.hpp"
#include "util/durable.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Instant presentInstant() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

// An attempt is checked with all those beneath it, which a change of team can alter.
Strings checkIdsOf(const Receipts& attempts) {
    Strings ids;
    Hasher hasher;
    for (const auto& receipt : attempts)
        ids.push_back(hasher.add({receipt->sender, std::to_string(receipt->microseconds)})
                          .hex()
                          .substr(0, 32));
    return ids;
}

std::vector<std::optional<Instant>> checkTimesOf(const StudentState& state) {
    std::vector<std::size_t> withWork;
    std::vector<Instant> handedIn;
    for (std::size_t index = 0; index < state.attempts.size(); ++index) {
        if (state.work->attempts[index].changed.empty()) continue;
        withWork.push_back(index);
        handedIn.push_back(state.attempts[index]->time.instant());
    }
    const auto allowed =
        checkTimes(handedIn, state.edition->rubric().checksPerHour, PastLimit::WaitsItsTurn);
    std::vector<std::optional<Instant>> times(state.attempts.size());
    for (std::size_t index = 0; index < withWork.size(); ++index)
        times[withWork[index]] = allowed[index];
    return times;
}

}  // namespace

std::size_t StudentState::latestWork() const {
    std::size_t number = attempts.size();
    while (number > 0 && work->attempts[number - 1].changed.empty()) --number;
    return number;
}

std::size_t StudentState::latestAllowed() const {
    std::size_t number = attempts.size();
    while (number > 0 && checkTimes[number - 1].value_or(Instant::max()) > now) --number;
    return number;
}

Desk::Desk(ServeOptions options, std::function<void()> onChecked)
    : options_(std::move(options)),
      book_(options_),
      summaries_(options_.inbox / ".summaries"),
      checks_(options_, firstEdition(), std::move(onChecked)),
      follower_(std::chrono::milliseconds(500), [this] { lookForChanges(); }) {}

void Desk::close() {
    isClosing_ = true;
    follower_.stop();
    checks_.stop();
}

std::shared_ptr<const Edition> Desk::firstEdition() {
    roster_.taken = stampOfRoster();
    readRoster();
    assignment_.taken = stampOfAssignment(options_.rubric);
    return prepareEdition();
}

std::shared_ptr<const Edition> Desk::prepareEdition() {
    auto edition = std::make_shared<const Edition>(options_);
    Strings ids;
    for (const Problem& problem : edition->rubric().problems) ids.push_back(problem.id);
    book_.setProblems(ids);
    return edition;
}

std::string Desk::stampOfRoster() const {
    return sha256(readFile(options_.roster) + readIfPresent(options_.groups).value_or(""));
}

void Desk::readRoster() {
    const Strings news = book_.readRoster();
    for (const std::string& line : news) logLine(line);
    const std::lock_guard lock(mutex_);
    append(news_, news);
}

fs::path Desk::resultsFolder() const {
    return options_.results.empty()
               ? fs::path(trim(readIfPresent(Inbox::resultsNote(options_.inbox)).value_or("")))
               : options_.results;
}

// Marks that can no longer be read must not go on being shown.
void Desk::readResults() {
    const auto set = [&](std::shared_ptr<const GradedClass> graded) {
        const std::lock_guard lock(mutex_);
        graded_.swap(graded);
    };
    try {
        const fs::path folder = resultsFolder();
        set(folder.empty() ? std::make_shared<GradedClass>()
                           : std::make_shared<GradedClass>(folder, book_.accounts(),
                                                           checks_.edition()->rubric()));
    } catch (const std::exception&) {
        set(std::make_shared<GradedClass>());
        throw;
    }
}

bool Desk::follow(Followed& followed, const std::function<std::string()>& stamp,
                  const std::function<void()>& read) {
    std::string fault;
    try {
        const std::string present = stamp();
        if (std::exchange(followed.seen, present) != present ||
            (followed.taken == present && presentInstant() < followed.retryAt))
            return false;
        followed.taken = present;
        followed.retryAt = Instant::max();
        read();
    } catch (const InputError& error) {
        fault = error.what();
    } catch (const std::exception& error) {
        // This may be a passing fault of the machine, so try again later.
        fault = error.what();
        followed.retryAt = presentInstant() + std::chrono::minutes(1);
    }
    const std::lock_guard lock(mutex_);
    if (std::exchange(followed.fault, fault) != fault && !fault.empty())
        logLine("A change was not taken: " + fault);
    return fault.empty();
}

void Desk::lookForChanges() {
    bool mustSweep = follow(
        assignment_, [&] { return stampOfAssignment(options_.rubric); },
        [&] {
            checks_.setEdition(prepareEdition());
            logLine("The changed assignment is being served.");
        });
    mustSweep |= follow(
        roster_, [&] { return stampOfRoster(); }, [&] { readRoster(); });
    follow(
        results_,
        [&] {
            const fs::path folder = resultsFolder();
            return folder.string() + stampOfFile(folder / "run.json") +
                   checks_.edition()->rubric().hash;
        },
        [&] { readResults(); });
    mustSweep |= checks_.releaseFailures();
    {
        const std::lock_guard lock(mutex_);
        if (!mustSweep && nextSweep_.value_or(Instant::max()) > presentInstant()) return;
        nextSweep_.reset();
    }
    for (const std::string& key : book_.enrolledKeys()) {
        try {
            if (!isClosing_) visit(key, Urgency::Background);
        } catch (const std::exception& error) {
            logLine(error.what());
        }
    }
}

std::shared_ptr<const GradedClass> Desk::graded() const {
    const std::lock_guard lock(mutex_);
    return graded_;
}

std::shared_ptr<const WorkSummary> Desk::summaryOf(const StudentState& state) const {
    const auto basisOf = [&](std::size_t count) {
        return Hasher()
            .add({state.edition->id(), state.edition->rubric().hash,
                  count == 0 ? "" : state.checkIds[count - 1]})
            .hex();
    };
    const std::size_t count = state.attempts.size();
    const fs::path file = summaries_.path() / sha256(state.account.identity.key);
    WorkSummary summary =
        json::read<WorkSummary>(readIfPresent(file).value_or("{}")).value_or(WorkSummary());
    if (summary.attempts.size() > count || summary.basis != basisOf(summary.attempts.size()))
        summary = {};
    if (summary.basis != basisOf(count)) {
        summary = summariseWork(*state.edition, options_.inbox, state.attempts, summary);
        summary.basis = basisOf(count);
        try {
            if (count > 0) writeAtomically(file, json::write(summary));
        } catch (const std::exception& error) {
            logLine(error.what());  // On a full disk, pages are only slower.
        }
    }
    return std::make_shared<const WorkSummary>(std::move(summary));
}

StudentState Desk::visit(const std::string& key, Urgency urgency) {
    const auto visiting = visits_.hold(key);
    const std::optional<StudentEntry> member = book_.member(key);
    if (!member) throw InputError("there is no such student");
    StudentState state{*member, checks_.edition(), graded()};
    state.now = presentInstant();
    state.checkIds = checkIdsOf(state.attempts);
    state.work = summaryOf(state);
    state.checkTimes = checkTimesOf(state);
    const std::size_t due = state.latestAllowed(), latest = state.latestWork();
    if (due > 0) {
        CheckJob job{state.checkIds[due - 1], state.team.empty() ? key : state.team[0]};
        for (const std::size_t number : state.work->overlay.inPlay[due - 1])
            job.attempts.push_back(state.attempts[number - 1]);
        checks_.ensure(std::move(job), urgency);
    }
    if (latest > due) {
        const std::lock_guard lock(mutex_);
        nextSweep_ = std::min(nextSweep_.value_or(Instant::max()),
                              state.checkTimes[latest - 1].value_or(Instant::max()));
    }
    return state;
}

Strings Desk::notices() const {
    Strings lines;
    for (const std::string& reason : checks_.failures())
        lines.push_back("The grader failed, and will try again: " + reason);
    const std::lock_guard lock(mutex_);
    for (const Followed* followed : {&assignment_, &roster_, &results_}) {
        if (!followed->fault.empty()) lines.push_back("A change was not taken: " + followed->fault);
    }
    append(lines, news_);
    return lines;
}

}  // namespace assay
