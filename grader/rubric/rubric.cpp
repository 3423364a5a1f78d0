#include "rubric/rubric.hpp"

#include <fnmatch.h>

#include <utility>

#include "rubric/yaml_file.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// A run can read every file of its command, and print it.
void refuseMixedVisibility(const Rubric& rubric, const Problem& problem,
                           const CourseCommand& command) {
    Strings checks = problem.checks();
    std::erase_if(checks, [&](const std::string& check) { return !command.owns(check); });
    for (const std::string& check : checks) {
        if (problem.visibilityOf(check) == problem.visibilityOf(checks[0])) continue;
        refuseLine(rubric.path, command.position,
                   format("{} is hidden for longer than {}, but a run of one can read the other; "
                          "give the hidden tests a file and a command of their own",
                          check, checks[0]));
    }
}

}  // namespace

Strings namesMatching(const std::string& pattern, const std::vector<OfferedCheck>& offered) {
    static const Pattern tagList(R"((?:\[[^\[\]]+\])+)"), tag(R"(\[[^\]]+\])");
    // A test's name may have stars and brackets in it.
    if (findBy(offered, &OfferedCheck::name, pattern) != nullptr) return {pattern};
    const std::vector<Match> tags =
        tagList.fullMatch(pattern) ? tag.searchAll(lowerCase(pattern)) : std::vector<Match>();
    Strings names;
    for (const OfferedCheck& check : offered) {
        const auto hasIt = [&](const Match& one) { return has(check.tags, one[0]); };
        if (tags.empty()
                ? !check.isOptional && ::fnmatch(pattern.c_str(), check.name.c_str(), 0) == 0
                : std::ranges::all_of(tags, hasIt))
            names.push_back(check.name);
    }
    return names;
}

bool isGlob(std::string_view pattern) { return pattern.find_first_of("*?[") != pattern.npos; }

bool matchesGlob(const std::string& pattern, const std::string& path) {
    const std::size_t stars = pattern.find("**");
    if (stars == std::string::npos)
        return ::fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME) == 0;
    const std::string flat = replaceAll(pattern, "**/", "");
    return ::fnmatch(pattern.c_str(), path.c_str(), 0) == 0 ||
           (flat != pattern && matchesGlob(flat, path));
}

bool Deliverable::isOneSource() const {
    return files.size() == 1 && !isGlob(files[0]) && isSourceFile(files[0]);
}

bool Deliverable::lists(const std::string& path) const {
    return std::ranges::any_of(files,
                               [&](const std::string& one) { return matchesGlob(one, path); });
}

const Deliverable* Problem::deliverableIn(Language language) const {
    return findBy(deliverables, &Deliverable::language, language);
}

Strings Problem::commandLines() const {
    Strings lines = {build, program ? program->run : ""};
    for (const CourseCommand& command : commands) lines.push_back(command.run);
    std::erase(lines, "");
    return lines;
}

bool Problem::runsProgramInShell() const {
    // A `run` such as ./total only names Assay's own build, and needs no shell.
    static const Pattern bareName(R"((?:\./[\w-]+)?)");
    return program && (!build.empty() || deliverables[0].language == Language::Other ||
                       !bareName.fullMatch(program->run));
}

bool Problem::isAllManual() const {
    return !criteria.empty() && std::ranges::all_of(criteria, &Criterion::manual);
}

const Criterion* Rubric::criterion(const std::string& id) const {
    const Problem* problem = findBy(problems, &Problem::id, id.substr(0, id.find('.')));
    return problem != nullptr ? findBy(problem->criteria, &Criterion::id, id) : nullptr;
}

Strings Rubric::documents() const {
    Strings names;
    for (const Problem& problem : problems) {
        for (const Deliverable& deliverable : problem.deliverables) {
            for (const std::string& file : deliverable.files) {
                if (languageOfFile(file) == nullptr) addOnce(names, fs::path(file).filename());
                // One script may import another.
                if (deliverable.language == Language::Other && isScriptName(file))
                    addOnce(names, "*" + fs::path(file).extension().string());
            }
        }
    }
    return names;
}

std::vector<const Problem*> Rubric::problemsRequiredBy(const Problem& problem) const {
    Strings ids;
    for (const Criterion& own : problem.criteria) ids.push_back(own.id);
    std::vector<const Problem*> required;
    for (std::size_t next = 0; next < ids.size(); ++next) {
        const Criterion* reached = criterion(ids[next]);
        if (reached == nullptr) continue;
        const std::string owner = reached->id.substr(0, reached->id.find('.'));
        if (owner != problem.id) addOnce(required, findBy(problems, &Problem::id, owner));
        for (const std::string& id : reached->prerequisites) addOnce(ids, id);
    }
    return required;
}

void refuseLine(const fs::path& rubric, Position position, const std::string& message) {
    YamlFile file(rubric);
    file.fault(position, message);
    file.throwFaults();
    throw InputError(message);
}

Visibility Problem::visibilityOf(const std::string& check) const {
    for (const Visibility visibility :
         {Visibility::Visible, Visibility::AfterDueDate, Visibility::AfterPublished}) {
        if (std::ranges::any_of(criteria, [&](const Criterion& criterion) {
                return criterion.visibility == visibility && has(criterion.checks, check);
            }))
            return visibility;
    }
    return Visibility::Hidden;
}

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

void resolveChecks(Rubric& rubric,
                   const std::function<std::vector<OfferedCheck>(const Problem&)>& checksOf) {
    std::optional<YamlFile> file;
    for (Problem& problem : rubric.problems) {
        std::vector<OfferedCheck> offered = checksOf(problem);
        std::erase_if(offered,
                      [](const OfferedCheck& check) { return check.name == warningsCheck; });
        for (Criterion& criterion : problem.criteria) {
            if (criterion.noWarnings) continue;
            for (const std::string& pattern : std::exchange(criterion.checks, {})) {
                const Strings names = namesMatching(pattern, offered);
                for (const std::string& name : names) addOnce(criterion.checks, name);
                if (!names.empty()) continue;
                Strings available;
                for (const OfferedCheck& check : offered) {
                    for (const std::string& name :
                         pattern.starts_with('[') ? check.tags : Strings{check.name})
                        addOnce(available, name);
                }
                if (!file) file.emplace(rubric.path);
                file->fault(criterion.checksPosition, format("'{}' matches no check; {}", pattern,
                                                             suggest(pattern, available)));
            }
        }
    }
    if (file) file->throwFaults();
    for (const Problem& problem : rubric.problems) {
        for (const CourseCommand& command : problem.commands)
            refuseMixedVisibility(rubric, problem, command);
    }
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
