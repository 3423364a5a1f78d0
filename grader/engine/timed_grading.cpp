// Grading where the platform allows only so much time, and an endless loop must not take it all.

#include <array>

#include "engine/grader.hpp"
#include "score/near_miss_share.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// The checks get the first part of the time. The search for near misses follows, and checks that
// are still waiting get most of what that leaves.
constexpr std::array percentsOfTime = {65, 92};
// The first turns are short, so that every problem has begun before one's long checks can take
// all the time.
constexpr int percentForFirstTurns = 10;

bool ranOutOfTime(const ProblemResult& result) {
    return has(result.flags, Doubt{DoubtKind::OutOfTime});
}

ProblemResult notYetGraded(const Grader::Task& task) {
    ProblemResult result =
        scoreProblem({*task.problem, task.answer, {"not checked, as the time ran out"}});
    result.flags = {{DoubtKind::OutOfTime}};
    return result;
}

}  // namespace

Result Grader::gradeInTime(const Submission& submission, Moment end,
                           const std::function<void(Result)>& draft) {
    const Moment start = std::chrono::steady_clock::now();
    std::vector<Task> tasks;
    std::vector<ProblemResult> problems;
    problems.reserve(rubric_.problems.size());
    for (const Problem& problem : rubric_.problems)
        problems.push_back(notYetGraded(tasks.emplace_back(taskFor(problem, submission))));
    std::vector<bool> isSearched(tasks.size());
    const auto report = [&] {
        std::vector<ProblemResult> shown = problems;
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (!isSearched[index] && !shown[index].file.empty() &&
                mayGainAsNearMiss(*tasks[index].problem, shown[index]))
                addOnce(shown[index].flags, Doubt{DoubtKind::OutOfTime});
        }
        draft(assemble(submission, std::move(shown)));
    };
    // Each problem that is waiting gets an equal part of the time that is left.
    const auto takeTurns = [&](Moment until) {
        auto waiting = std::ranges::count_if(problems, ranOutOfTime);
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (!ranOutOfTime(problems[index])) continue;
            const auto draftEarned = [&](const Problem& running) {
                for (std::size_t at = 0; at < tasks.size(); ++at) {
                    if ((at != index && tasks[at].problem->id != running.id) ||
                        !ranOutOfTime(problems[at]) || problems[at].nearMiss)
                        continue;
                    problems[at] = markCriteria(tasks[at]);
                    // Its turn has yet to end, even if every check has.
                    addOnce(problems[at].flags, Doubt{DoubtKind::OutOfTime});
                }
                report();
            };
            const Moment now = std::chrono::steady_clock::now();
            examiner_.giveTurn(
                {tasks[index].problem->id, now + (until - now) / waiting--, draftEarned});
            ProblemResult marks = markCriteria(tasks[index]);
            if (problems[index].nearMiss)
                problems[index].flags = marks.flags;
            else
                problems[index] = std::move(marks);
            report();
        }
    };
    report();
    takeTurns(start + (end - start) / 100 * percentForFirstTurns);
    for (const int percent : percentsOfTime) {
        if (percent != percentsOfTime[0] && std::ranges::none_of(problems, ranOutOfTime)) break;
        const Moment until = start + (end - start) / 100 * percent;
        do {
            takeTurns(until);
        } while (std::ranges::any_of(problems, ranOutOfTime) &&
                 std::chrono::steady_clock::now() < until);
        examiner_.giveTurn({"", Moment::max()});
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            problems[index] = mark(tasks[index]);
            isSearched[index] = true;
            report();
        }
    }
    return assemble(submission, std::move(problems));
}

}  // namespace assay
