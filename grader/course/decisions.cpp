#include "course/decisions.hpp"

#include "course/marks/apply_marks.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr const char* attemptKey = "attempt";
constexpr const char* daysLateKey = "days_late";
constexpr const char* correctionPrefix = "submission-";
constexpr const char* uploadKey = "submission-.upload";  // No problem's id has a dot.
constexpr const char* duePrefix = "due-";
constexpr const char* noAttempt = "none";

// A pin's value, for a decision that is made of files. Stored pins have these 32 bits.
std::int64_t valueOfFiles(const std::string& hash) {
    return static_cast<std::uint32_t>(Hasher().add(hash).number());
}

class DecisionReader {
public:
    DecisionReader(const Record& record, const Manifest& manifest, StudentHistory& history)
        : record_(record),
          attempts_(record.student.attempts),
          manifest_(manifest),
          history_(history),
          made_(attempts_.size() -
                std::ranges::count(attempts_, Origin::Instructor, &Attempt::origin)),
          decided_{manifest.decidedFor(record.student.identity.key)} {}

    Decisions read() && {
        followChoice();
        followCorrectedUpload();
        for (const Change& change : manifest_.marks.of(record_.student.identity.key).inForce()) {
            if (change.kind == ChangeKind::DaysLate)
                addCount(change.id, {change.number, std::nullopt, change}, change.answer);
        }
        if (decided_.daysLate)
            addCount(daysLateKey, {*decided_.daysLate}, decided_.daysLateFor);
        else
            history_.pins.erase(std::string(duePrefix) + daysLateKey);
        followCorrection();
        return std::move(decided_);
    }

private:
    std::string idAt(std::size_t number) const {
        return number >= 1 && number <= made_ ? idOf(attempts_[number - 1]) : "";
    }

    // `found` is only used for a decision that is new. With no id, there is nothing to pin it to
    // yet.
    std::string pinned(const std::string& key, std::int64_t value, const std::string& found) {
        const auto known = history_.pins.find(key);
        if (known != history_.pins.end() && known->second.value == value)
            return known->second.attempt;
        if (!found.empty() && !manifest_.rules.latenessIsFixed) history_.pins[key] = {value, found};
        return found;
    }

    void followChoice() {
        if (!decided_.attempt) {
            history_.pins.erase(attemptKey);
            return;
        }
        const std::size_t number = *decided_.attempt;
        std::string id = decided_.attemptFor;
        if (id.empty())
            id = pinned(
                attemptKey, static_cast<std::int64_t>(number),
                number <= history_.attempts.size() ? history_.attempts[number - 1] : idAt(number));
        if (id.empty()) return;
        decided_.attempt = findAttempt(attempts_, id);
        const std::size_t nearest = std::min(number, made_);
        if (!decided_.attempt)
            decided_.lostAttempt = {
                DoubtKind::ChosenAttemptGone, {id}, "", {idAt(nearest), std::to_string(nearest)}};
    }

    std::string subjectOfNewCount() const {
        if (made_ == 0) return noAttempt;
        if (decided_.attempt)
            return idAt(attemptToCountDaysFor(record_, std::min(*decided_.attempt, made_), decided_,
                                              manifest_.rules));
        const auto shown = findAttempt(attempts_, history_.counted);
        if (!shown && has(history_.attempts, history_.counted)) return history_.counted;
        const std::vector<std::size_t> numbers = attemptsWithWork(record_);
        const std::size_t counted = shown.value_or(numbers.empty() ? made_ : numbers.back());
        const std::size_t number =
            attemptToCountDaysFor(record_, counted, decided_, manifest_.rules);
        if (number == decided_.correctedUpload.attempt &&
            (!history_.wasShown || has(history_.attempts, idAt(number))))
            return idAt(number);
        // A count of days late that was set before this upload was shown is for the attempt shown
        // then.
        if (number == decided_.correctedUpload.attempt && shown) return idAt(*shown);
        return idAt(number > counted ? lastShownLate(numbers).value_or(number) : number);
    }

    // Late work that has come since is not what the instructor had in mind.
    std::optional<std::size_t> lastShownLate(const std::vector<std::size_t>& numbers) const {
        std::optional<std::size_t> last;
        for (const std::string& id : history_.attempts) {
            const auto number = findAttempt(attempts_, id);
            if (number && has(numbers, *number) &&
                !isKnownOnTime(record_.student, *number, decided_, manifest_.rules))
                last = number;
        }
        return last;
    }

    void addCount(const std::string& key, DaysLate count, const std::string& named) {
        const std::string id = named.empty() ? pinned(key, count.days, subjectOfNewCount()) : named;
        count.attempt = id.empty() || id == noAttempt ? 0 : findAttempt(attempts_, id);
        count.isOvertaken = isOvertaken(key, count);
        decided_.counts.push_back(std::move(count));
    }

    // Days are counted from a due time, so they may be too many once that has moved.
    bool isOvertaken(const std::string& key, const DaysLate& count) {
        const Rules& rules = manifest_.rules;
        if (!rules.late || count.days == 0 || count.attempt.value_or(0) == 0) return false;
        const std::size_t number = count.attempt.value_or(0);
        const std::string due = timeOfChange(dueTimeOf(record_.student, decided_, *rules.late));
        const bool hasMoved = pinned(duePrefix + key, count.days, due) < due;
        Decisions byClock;
        byClock.extension = decided_.extension;
        const auto days = daysLateOf(record_, number, byClock, rules);
        if (days >= count.days) return false;
        // A new folder cannot tell whether the count or the extension came first, so an extension
        // that puts the attempt on time overtakes the count.
        const bool isOnTimeByExtension =
            days == 0 && !isKnownOnTime({.attempts = {attempts_[number - 1]}}, 1, {}, rules);
        return hasMoved || isOnTimeByExtension;
    }

    void followCorrectedUpload() {
        CorrectedUpload& upload = decided_.correctedUpload =
            findCorrectedUpload(record_, std::min(decided_.attempt.value_or(made_), made_));
        if (made_ == attempts_.size()) return;
        // An upload that came after the correction is not the one that the instructor corrected.
        const std::string id = idAt(upload.attempt);
        const bool wasShown = !history_.wasShown || has(history_.attempts, id);
        const std::string meant = pinned(uploadKey, valueOfFiles(attempts_.back().hash),
                                         wasShown && !id.empty() ? id : noAttempt);
        upload.isSure = upload.isSure && findAttempt(attempts_, meant) == upload.attempt;
    }

    std::string subjectOfNewCorrection(const std::string& problem) const {
        std::optional<std::size_t> attempt = findAttempt(attempts_, history_.counted);
        // Release 1.0 did not keep which attempts it showed.
        const bool isKnown =
            history_.wasShown && (history_.counted.empty() || !history_.attempts.empty());
        if (decided_.attempt || !isKnown)
            attempt = eligibleAttempts(record_, decided_, manifest_.rules).back();
        if (attempt) return hashToMark(ownAnswerAt(record_, problem, *attempt));
        const auto shown = history_.answers.find(problem);
        const bool hadAnswer = shown != history_.answers.end() && !history_.counted.empty();
        return hadAnswer ? shown->second : hashToMark(nullptr);
    }

    void followCorrection() {
        if (decided_.submission.empty())
            std::erase_if(history_.pins,
                          [](const auto& pin) { return pin.first.starts_with(correctionPrefix); });
        for (const Version& version : record_.versions) {
            if (version.attempt <= made_ || manifest_.rules.latenessIsFixed) continue;
            decided_.corrected[version.problem] =
                pinned(correctionPrefix + version.problem, valueOfFiles(version.hash),
                       subjectOfNewCorrection(version.problem));
        }
    }

    const Record& record_;
    const std::vector<Attempt>& attempts_;
    const Manifest& manifest_;
    StudentHistory& history_;
    std::size_t made_;  ///< by the student, so without a correction
    Decisions decided_;
};

}  // namespace

Decisions decisionsOn(const Record& record, const Manifest& manifest, StudentHistory& history) {
    return DecisionReader(record, manifest, history).read();
}

std::size_t attemptToCountDaysFor(const Record& record, std::size_t counted,
                                  const Decisions& decided, const Rules& rules) {
    const auto mayBeLate = [&](std::size_t number) {
        return !isKnownOnTime(record.student, number, decided, rules);
    };
    const std::vector<std::size_t> numbers = attemptsWithWork(record);
    if (const std::size_t upload = decided.correctedUpload.attempt;
        upload > 0 && (upload >= counted || numbers.empty()) && mayBeLate(upload))
        return upload;
    // An attempt that brought nothing new is as late as the work before it.
    const auto later = std::ranges::upper_bound(numbers, counted);
    if (later != numbers.begin()) counted = *std::prev(later);
    if (counted == 0 || mayBeLate(counted) || decided.countFor(counted) != nullptr) return counted;
    const auto last = std::find_if(numbers.rbegin(), numbers.rend(), mayBeLate);
    return last == numbers.rend() ? counted : *last;
}

void noteShown(const Student& student, std::size_t counted, StudentHistory& history) {
    history.team = student.team;
    history.attempts.clear();
    for (const Attempt& attempt : student.attempts) {
        if (attempt.origin != Origin::Instructor) history.attempts.push_back(idOf(attempt));
    }
    history.counted =
        counted >= 1 && counted <= history.attempts.size() ? history.attempts[counted - 1] : "";
}

}  // namespace assay
