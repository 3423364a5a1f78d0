#include "import/given_files.hpp"

#include "assignment/assignment.hpp"
#include "import/file_roles.hpp"
#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "source/file_kinds.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr const char* usualBuildFolder = "build";

bool isUsedBy(const std::string& user, const std::string& text, const std::string& path,
              const std::string& bytes) {
    static const Pattern picture(R"((?i).*\.(?:png|jpe?g|gif|svg))");
    if (isHandout(user)) return picture.fullMatch(path) && contains(text, path);
    if (languageOfFile(user) == nullptr) return false;
    return isIncludedBy(text, path) ||
           (isSourceFile(path) && !definesMain(bytes) && definesAnyOf(bytes, namesIn(text)));
}

// The shortest path that ends as the sought one does, or failing that as its name does.
const std::string* likeliestFor(const std::string& sought, const Files& files) {
    const std::string* best = nullptr;
    const auto rank = [&](const std::string& path) {
        return std::pair(-static_cast<int>(sharedEnding(path, sought)), path.size());
    };
    for (const auto& [path, bytes] : files) {
        if (baseName(path) == baseName(sought) && (best == nullptr || rank(path) < rank(*best)))
            best = &path;
    }
    return best;
}

}  // namespace

// A README beside a solution is as often the solution's own.
bool isHandout(const std::string& path) {
    static const Pattern name(
        R"((?i)(?:handout|instructions|assignment|spec|specification)\.(?:md|pdf|txt|html))");
    return static_cast<bool>(name.fullMatch(path));
}

bool saysHidden(const std::string& text) {
    static const Pattern word(
        R"((?:^|[^A-Za-z])(?i:hidden|secrets?|private)(?:[^a-z]|$)|[a-z](?:Hidden|Secret|Private))");
    return static_cast<bool>(word.search(text));
}

void provideWhatIsNeeded(Draft& draft) {
    std::vector<std::pair<std::string, std::string>> users(draft.reference.begin(),
                                                           draft.reference.end());
    for (const DraftProblem& problem : draft.problems) {
        for (const auto& file : problem.tests) {
            if (!saysHidden(file.first)) users.emplace_back(file);
        }
        for (const FoundTest& test : problem.found) {
            if (!saysHidden(test.path)) users.emplace_back(test.path, draft.course.at(test.path));
        }
    }
    for (std::size_t next = 0; next < users.size(); ++next) {
        const auto [user, text] = users[next];
        std::erase_if(draft.unplaced, [&, &user = user, &text = text](const auto& file) {
            if (!isHandout(file.first) && !isUsedBy(user, text, file.first, file.second))
                return false;
            (saysHidden(file.first) || isNamedAsSolution(baseName(file.first)) ? draft.reference
                                                                               : draft.provided)
                .insert(file);
            users.emplace_back(file);
            return true;
        });
    }
}

bool placeSoughtFile(Draft& draft, DraftProblem& problem, const std::string& check, bool isHidden,
                     const std::string& sought) {
    const std::string typed = fs::path(sought).lexically_normal();
    const bool climbs = typed.starts_with("../");
    const bool isCase = problem.judge == DraftProblem::Judge::Cases;
    Files known = draft.unplaced;
    known.insert(draft.provided.begin(), draft.provided.end());
    const std::string* origin = likeliestFor(typed, known);
    if (origin == nullptr) {
        // It may be a folder that is listed.
        const std::string folder = (fs::path(climbs ? typed.substr(3) : typed) / "").string();
        bool isPlaced = false;
        for (const auto& [path, bytes] : draft.unplaced) {
            if (path.starts_with(folder))
                isPlaced = placeSoughtFile(draft, problem, check, isHidden,
                                           fs::path(typed) / path.substr(folder.size())) ||
                           isPlaced;
        }
        return isPlaced;
    }
    if (typed.starts_with("../../") || (climbs && isCase)) return false;
    if (climbs && problem.workingFolder.empty()) {
        problem.workingFolder = usualBuildFolder;
        return true;
    }
    draft.read.insert(*origin);
    const std::string& bytes = known.at(*origin);
    const bool isSecret = draft.isSecret(*origin);
    if (isCase) {
        if (isSecret) problem.hiddenChecks.insert(check);
        return problem.tests.emplace(format("{}.files/{}", check, typed), bytes).second;
    }
    const std::string path = (fs::path(problem.workingFolder) / typed).lexically_normal();
    if (isSecret && !draft.provided.contains(*origin)) {
        problem.hiddenChecks.insert(check);
        isHidden = true;
    }
    const char* home = isHidden ? Assignment::hiddenDataFolder : Assignment::visibleDataFolder;
    return problem.tests.emplace(format("{}/{}", home, path), bytes).second;
}

}  // namespace assay::importing
