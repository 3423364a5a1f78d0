#include "rubric/prerequisites.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Extends `path` to a cycle through its first criterion, if there is one.
bool findCycle(const Rubric& rubric, Strings& path, Strings& visited) {
    const Criterion* last = rubric.criterion(path.back());
    for (const std::string& next : last != nullptr ? last->prerequisites : Strings{}) {
        path.push_back(next);
        if (next == path.front()) return true;
        if (!has(visited, next)) {
            visited.push_back(next);
            if (findCycle(rubric, path, visited)) return true;
        }
        path.pop_back();
    }
    return false;
}

std::string whyUnknown(const Rubric& rubric, const std::string& id) {
    const std::string owner = id.substr(0, id.find('.'));
    const std::string name = id.substr(owner.size() + 1);
    const Problem* problem = findBy(rubric.problems, &Problem::id, owner);
    Strings choices;
    if (problem == nullptr) {
        for (const Problem& other : rubric.problems) choices.push_back(other.id);
        return format("'{}' is not a problem; {}", owner, suggest(owner, choices));
    }
    for (const Criterion& other : problem->criteria)
        choices.push_back(other.id.substr(owner.size() + 1));
    return format("'{}' is not a criterion of {}; {}", name, owner, suggest(name, choices));
}

}  // namespace

void checkPrerequisites(YamlFile& file, const Rubric& rubric) {
    Strings inReportedCycle;
    for (const Problem& problem : rubric.problems) {
        for (const Criterion& criterion : problem.criteria) {
            const Position position = criterion.prerequisitesPosition;
            for (const std::string& id : criterion.prerequisites) {
                const Criterion* needed = rubric.criterion(id);
                if (needed == nullptr) {
                    file.fault(position, whyUnknown(rubric, id));
                } else if (needed->manual) {
                    file.fault(position,
                               format("'{}' is manual, so it cannot be required; remove it",
                                      id.substr(id.find('.') + 1)));
                }
            }
            Strings path = {criterion.id};
            Strings visited;
            if (has(inReportedCycle, criterion.id) || !findCycle(rubric, path, visited)) continue;
            file.fault(position, format("the prerequisites form a cycle: {}; remove one of them",
                                        join(path, " -> ")));
            append(inReportedCycle, path);
        }
    }
}

}  // namespace assay
