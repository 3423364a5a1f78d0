#include "course/overrides.hpp"
#include "course/time_zone.hpp"
#include "score/late.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Instant dueTime(const LatePolicy& policy, const Override& decided) {
    return resolveTime(decided.extension.value_or(*policy.due), policy);
}

void applyManualMarks(Result& result, const Override& decided) {
    for (ProblemResult& problem : result.problems) {
        for (CriterionResult& criterion : problem.criteria) {
            const ManualMark* mark =
                findBy(decided.manualMarks, &ManualMark::criterion, criterion.id);
            if (mark == nullptr) {
                if (criterion.status == Status::Manual)
                    result.flags.push_back(criterion.id + " is waiting to be marked by hand");
                continue;
            }
            criterion.score = mark->points;
            criterion.status = mark->points == criterion.maxScore ? Status::Passed
                               : mark->points > 0                 ? Status::Partial
                                                                  : Status::Failed;
            criterion.failure.message =
                "marked by the instructor" + (mark->comment.empty() ? "" : ": " + mark->comment);
        }
    }
}

void applyLateness(Result& result, const Handin& handin, Lms lms, const Override& decided,
                   const Rubric& rubric) {
    if (decided.extension)
        result.adjustments.push_back(
            {"extension", 0, "Extended to " + toString(*decided.extension)});
    if (decided.daysLate) {
        result.adjustments.push_back(
            {"extension", 0,
             format("The instructor counts this as {} late", countOf(*decided.daysLate, "day"))});
        applyLatePenalty(*rubric.late, *decided.daysLate, result);
    } else if (rubric.late && handin.time) {
        const LatePolicy& policy = *rubric.late;
        applyLatePenalty(
            policy, daysLate(policy, dueTime(policy, decided), resolveTime(*handin.time, policy)),
            result);
    } else if (handin.markedLate) {
        result.flags.emplace_back(
            "marked late, but the download does not say by how much; nothing was taken off");
    } else if (rubric.late && lms != Lms::Canvas) {  // Canvas marks every late one.
        result.flags.emplace_back(
            "the download gives no time, so lateness is unknown; nothing was taken off");
    }
}

}  // namespace

void finishResult(Result& result, const Handin& handin, Lms lms, const Override& decided,
                  const Rubric& rubric) {
    result.student = handin.student;
    if (handin.time) result.submittedAt = toString(*handin.time);
    append(result.notes, handin.notes);
    append(result.flags, handin.flags);
    applyManualMarks(result, decided);
    if (handin.missing) {
        result.standing = Standing::Missing;
    } else if (!decided.excused) {
        applyLateness(result, handin, lms, decided, rubric);
    }
    append(result.adjustments, decided.adjustments);
    if (decided.excused) {
        result.standing = Standing::Excused;
        result.adjustments.push_back({"excused", 0, "Excused: this assignment does not count"});
    }
    if (!decided.comment.empty()) result.adjustments.push_back({"comment", 0, decided.comment});
    result.addUp();
}

bool dueTimeHasPassed(const Rubric& rubric, const Override& decided) {
    return rubric.late &&
           std::chrono::system_clock::now() > dueTime(*rubric.late, decided) + rubric.late->grace;
}

}  // namespace assay
