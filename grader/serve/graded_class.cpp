#include "serve/graded_class.hpp"

#include <set>

#include "course/attention.hpp"
#include "course/export/lms_marks.hpp"
#include "course/marks/marks_folder.hpp"
#include "course/stored_class.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {

GradedClass::GradedClass(const fs::path& folder, const std::vector<Account>& accounts,
                         const Rubric& rubric)
    : folder_(folder) {
    const auto stored = StoredClass::open(folder);
    if (!stored)
        throw InputError(folder.string() + ": holds no marks; run `assay grade` on the inbox");
    manifest_ = stored->manifest();
    const auto isServed = [&](const ProblemResult& problem) {
        return findBy(rubric.problems, &Problem::id, problem.id) != nullptr;
    };
    if (std::ranges::none_of(manifest_.rules.unanswered, isServed))
        throw InputError(folder.string() + ": holds the marks of another assignment");
    for (const Problem& problem : rubric.problems) {
        const ProblemResult* covered =
            findBy(manifest_.rules.unanswered, &ProblemResult::id, problem.id);
        coversAll_ =
            coversAll_ && covered != nullptr && covered->criteria.size() >= problem.criteria.size();
    }
    const std::vector<Student> students = stored->students();
    manifest_.marks = readMarks(folder, students);
    manifest_.absent = std::vector<Student>();
    std::set<std::string> keys;
    for (const Account& account : accounts) keys.insert(account.identity.key);
    for (const Student& student : students) {
        const StudentHistory* history = stored->historyOf(student);
        if (!student.listed || !keys.contains(student.listed->account) || history == nullptr)
            continue;
        Graded& graded = students_[student.listed->account];
        graded.history = history - stored->manifest().history.data();
        for (const Attempt& attempt : student.attempts) {
            if (attempt.sender.lms == Lms::Inbox &&
                attempt.sender.label == student.listed->account) {
                graded.uploads.push_back(attempt.upload());
            } else {
                graded.hasOtherWork = true;
            }
        }
    }
}

const GradedClass::Graded* GradedClass::find(const std::string& account) const {
    const auto found = students_.find(account);
    return found == students_.end() ? nullptr : &found->second;
}

const StudentHistory* GradedClass::historyOf(const std::string& account) const {
    const Graded* graded = find(account);
    return graded == nullptr ? nullptr : &manifest_.history[graded->history];
}

Decisions GradedClass::decisionsFor(Record record) const {
    const StudentHistory* stored = historyOf(record.student.identity.key);
    if (stored == nullptr) return {};
    StudentHistory history = *stored;
    record.student.identity.key = history.key;
    return decisionsOn(record, manifest_, history);
}

std::optional<Result> GradedClass::finalResultOf(const std::string& account,
                                                 const Receipts& attempts) const {
    const Graded* graded = find(account);
    if (graded == nullptr || !coversAll_) return std::nullopt;
    const StudentHistory* history = &manifest_.history[graded->history];
    const std::size_t stillTheirs = std::ranges::count_if(
        attempts, [&](const auto& receipt) { return has(graded->uploads, receipt->microseconds); });
    const bool missedAll = stillTheirs == 0 && !attempts.empty() && !graded->hasOtherWork;
    if (stillTheirs < graded->uploads.size() || missedAll || has(manifest_.stale, history->key))
        return std::nullopt;
    auto result = resultFromJson(readIfPresent(folder_ / resultFile(history->key)).value_or(""));
    const bool isFinal = result && (result->standing == Standing::Excused ||
                                    (isReady(*result) && unmarkedCriteria(*result).empty()));
    return isFinal ? result : std::nullopt;
}

std::string GradedClass::countedAttemptOf(const std::string& account) const {
    const StudentHistory* history = historyOf(account);
    return history == nullptr ? "" : history->counted;
}

bool GradedClass::hasGradedAll(const std::string& account, const Receipts& attempts) const {
    const Graded* graded = find(account);
    return graded != nullptr && std::ranges::all_of(attempts, [&](const auto& receipt) {
               return has(graded->uploads, receipt->microseconds);
           });
}

bool GradedClass::hasOtherWork(const std::string& account) const {
    const Graded* graded = find(account);
    return graded != nullptr && graded->hasOtherWork;
}

fs::path GradedClass::feedbackOf(const std::string& account) const {
    const StudentHistory* history = historyOf(account);
    return history == nullptr ? fs::path() : folder_ / feedbackFile(history->key);
}

}  // namespace assay
