#include "course/same_assignment.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::size_t digitsOfContent = 12;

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
    // "Assignment" is the default title and so proves nothing: the contents must agree too, unless
    // the folder is from release 1.0, which kept too little to compare them.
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
    return contentsOf(one, {}) == contentsOf(other, {});
}

std::string contentOf(const Student& student, const std::string& fact) {
    const Identity& who = student.identity;  // whose key changes with their name
    return Hasher()
        .add(who.lmsId.empty() ? who.key : who.lmsId)
        .add(fact)
        .hex()
        .substr(0, digitsOfContent);
}

Contents contentsOf(const Rules& rules, const std::vector<Student>& students) {
    Hasher grading;
    grading.add(rules.provenance.contains("rubric") ? rules.provenance.at("rubric") : "");
    for (const auto& [problem, checks] : rules.checks) grading.add(problem).add(checks);
    Contents contents = {grading.hex().substr(0, digitsOfContent)};
    for (const Student& student : students) {
        const auto add = [&](const std::string& fact) {
            contents.insert(contentOf(student, fact));
        };
        for (const Attempt& attempt : student.attempts) {
            if (attempt.origin != Origin::Instructor) add(attempt.hash);
        }
        const LmsRecord& held = student.lmsRecord();
        if (held.excused) add("excused");
        if (held.extension) add("extension " + toString(*held.extension));
        if (!held.mark.empty()) add("mark " + held.mark);
    }
    return contents;
}

Strings replacedBy(const Contents& now, Contents before, const Strings& replaced) {
    before.insert(replaced.begin(), replaced.end());
    Strings gone;
    std::ranges::set_difference(before, now, std::back_inserter(gone));
    return gone;
}

bool surelyFollows(const Contents& ofShards, const Strings& replacedInShards,
                   const Contents& ofFolder, const Strings& replacedInFolder) {
    const Strings lost = replacedBy(ofShards, ofFolder, {});
    const Contents known(replacedInShards.begin(), replacedInShards.end());
    const auto isBack = [&](const std::string& one) { return ofShards.contains(one); };
    return std::ranges::includes(known, lost) && std::ranges::none_of(replacedInFolder, isBack);
}

}  // namespace assay
