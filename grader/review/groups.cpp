#include "review/groups.hpp"

#include <algorithm>

#include "util/hash.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

MarkingGroup withId(MarkingGroup group, const std::string& signature) {
    Hasher hasher;
    hasher.add(signature);
    for (const ClassMember* member : group.members)
        hasher.add({member->id, member->answers.at(group.problem), group.problem});
    group.id = hasher.hex().substr(0, 16);
    return group;
}

std::string labelOf(const Mistake& mistake) {
    if (mistake.example == nullptr) return "the edit: " + mistake.problem->nearMiss->edit;
    if (!mistake.problem->obstacle.empty()) return mistake.problem->obstacle;
    return failsOnInput(*mistake.example)
               ? "fails on " + shorten(mistake.example->failure.counterexample, 80)
               : "misses " + mistake.example->id;
}

bool isOneTeam(const std::vector<const ClassMember*>& members) {
    const std::string& team = members[0]->result.team;
    return !team.empty() && std::ranges::all_of(members, [&](const ClassMember* member) {
        return member->result.team == team;
    });
}

}  // namespace

std::vector<MarkingGroup> groupsOf(const ReviewedClass& reviewed) {
    std::vector<const Result*> results;
    std::map<const Result*, const ClassMember*> owners;
    std::map<std::pair<std::string, std::string>, std::vector<const ClassMember*>> byCode;
    for (const ClassMember& member : reviewed.members()) {
        results.push_back(&member.result);
        owners[&member.result] = &member;
        for (const ProblemResult& problem : member.result.problems) {
            if (!problem.file.empty())
                byCode[{problem.id, member.codes.at(problem.id)}].push_back(&member);
        }
    }
    std::vector<MarkingGroup> groups;
    for (const Mistake& mistake : commonMistakes(results)) {
        MarkingGroup group{"", mistake.problem->id, labelOf(mistake), mistake};
        for (const Result* result : mistake.students) group.members.push_back(owners.at(result));
        groups.push_back(withId(std::move(group), mistake.signature));
    }
    const std::size_t mistakes = groups.size();
    for (const auto& [code, members] : byCode) {
        if (members.size() > 1 && !isOneTeam(members))
            groups.push_back(withId({"", code.first, "the same code", {}, members}, "code"));
    }
    std::stable_sort(groups.begin() + mistakes, groups.end(),
                     [](const MarkingGroup& left, const MarkingGroup& right) {
                         return left.members.size() > right.members.size();
                     });
    return groups;
}

}  // namespace assay
