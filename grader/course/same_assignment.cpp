#include "course/same_assignment.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Strings problemIdsOf(const Rules& rules) {
    Strings ids;
    for (const CriterionRule& criterion : rules.criteria) addOnce(ids, split(criterion.id, ".")[0]);
    return ids;
}

bool sharesChecks(const Rules& one, const Rules& other) {
    return std::ranges::any_of(one.checks, [&](const auto& ours) {
        return !ours.second.empty() && std::ranges::any_of(other.checks, [&](const auto& theirs) {
            return theirs.second == ours.second;
        });
    });
}

}  // namespace

void refuseOtherAssignment(const fs::path& folder, const Manifest& earlier,
                           const std::vector<Student>& stored, const Manifest& run,
                           const std::set<std::string>& work) {
    const Strings before = problemIdsOf(earlier.rules), now = problemIdsOf(run.rules);
    const bool sameTitle = earlier.title == run.title;
    const bool sameProblem =
        before.empty() || std::ranges::find_first_of(before, now) != before.end();
    const bool sameContent =
        sharesChecks(earlier.rules, run.rules) ||
        std::ranges::any_of(stored, [&](const Student& student) {
            return std::ranges::any_of(student.attempts, [&](const Attempt& attempt) {
                return !attempt.files.empty() && work.contains(attempt.hash);
            });
        });
    // Every rubric without a title has this one. Release 1.0 kept too little to compare contents.
    const bool needsContent =
        run.title == "Assignment" && !before.empty() && !earlier.rules.latenessIsFixed;
    if ((sameTitle && sameProblem && !needsContent) || ((sameTitle || sameProblem) && sameContent))
        return;
    throw InputError(format(
        "{}: holds the marks of another assignment, '{}' ({}); name a new folder for '{}' ({}). If "
        "it is the same one, grade the earlier download again after each change of name or checks",
        folder.string(), earlier.title, join(before, ", "), run.title, join(now, ", ")));
}

bool isSameGrading(const Rules& one, const Rules& other) {
    const auto rubricOf = [](const Rules& rules) {
        return rules.provenance.contains("rubric") ? rules.provenance.at("rubric") : "";
    };
    return rubricOf(one) == rubricOf(other) && one.checks == other.checks;
}

bool haveSameWork(const std::vector<Student>& some, const std::vector<Student>& others) {
    const auto workOf = [](const std::vector<Student>& students) {
        std::map<std::string, Strings> work;
        for (const Student& student : students) {
            Strings& ids = work[student.identity.key];
            for (const Attempt& attempt : student.attempts) {
                if (attempt.origin != Origin::Instructor) ids.push_back(idOf(attempt));
            }
        }
        return work;
    };
    return workOf(some) == workOf(others);
}

}  // namespace assay
