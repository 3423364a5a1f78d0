#include "rubric/rubric.hpp"

#include <fnmatch.h>

#include <utility>

#include "rubric/yaml_file.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

Strings Problem::checks() const {
    Strings names;
    for (const bool visible : {true, false}) {
        for (const Criterion& criterion : criteria) {
            if ((criterion.visibility == Visibility::Visible) != visible) continue;
            for (const std::string& name : criterion.checks) addOnce(names, name);
        }
    }
    return names;
}

fs::path findRubric() {
    for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
        if (fs::exists(folder / "rubric.yaml")) return fs::proximate(folder) / "rubric.yaml";
        if (folder == folder.root_path()) break;
    }
    throw InputError(
        "there is no rubric.yaml here or above; name one with --rubric, or start one with `assay "
        "new`");
}

void resolveChecks(Rubric& rubric, const Strings& available) {
    std::optional<YamlFile> file;
    for (Problem& problem : rubric.problems) {
        for (Criterion& criterion : problem.criteria) {
            for (const std::string& pattern : std::exchange(criterion.checks, {})) {
                const auto matches = [&](const std::string& name) {
                    return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
                };
                for (const std::string& name : available) {
                    if (matches(name)) addOnce(criterion.checks, name);
                }
                if (std::ranges::any_of(available, matches)) continue;
                if (!file) file.emplace(rubric.path);
                file->fault(criterion.checksPosition, format("'{}' matches no check; {}", pattern,
                                                             suggest(pattern, available)));
            }
        }
    }
    if (file) file->throwFaults();
}

void selectOnly(Rubric& rubric, const Strings& ids) {
    if (ids.empty()) return;
    Strings known;
    for (Problem& problem : rubric.problems) {
        if (!problem.sheet.empty()) addOnce(known, problem.sheet);
        known.push_back(problem.id);
        const bool whole = has(ids, problem.id) || has(ids, problem.sheet);
        if (!whole) problem.hiddenPoints = 0;
        for (Criterion& criterion : problem.criteria) {
            known.push_back(criterion.id);
            criterion.selected = whole || has(ids, criterion.id);
        }
    }
    for (const std::string& id : ids) {
        if (has(known, id)) continue;
        throw InputError(format("--only {}: {} has no such sheet, problem or criterion; {}", id,
                                rubric.path.string(), suggest(id, known)));
    }
    std::erase_if(rubric.problems, [](const Problem& problem) {
        return problem.hiddenPoints == 0 &&
               std::ranges::none_of(problem.criteria, &Criterion::selected);
    });
}

}  // namespace assay
