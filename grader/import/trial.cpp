#include "import/trial.hpp"

#include <utility>

#include "import/build_lines.hpp"
#include "import/course_layout.hpp"
#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "intake/file_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// A name that the helper defines, and that hidden files use but nothing that is shown. A way to
// assert is no secret.
std::string definitionOnlyFor(const std::string& helper, const Files& hidden, const Files& shown) {
    static const Pattern definition(
        R"((?m)^\s*(?:def|class|enum|struct|#\s*define)\s+(\w+)|\b(\w+)(?:\[\w*\])*(?:\s*:[^=\n]*)?\s*=[^=]|^\w[\w *&:<>]*[ *&](\w+)\(.*\)\s*\{)");
    static const Pattern word(R"(\w+)"),
        assertion(R"((?i)assert|check|expect_|require|^test_|^unity|^mu_)");
    std::map<std::string, int> shownUses;
    for (const auto& [path, text] : shown) {
        for (const Match& match : word.searchAll(text)) ++shownUses[match[0]];
    }
    std::set<std::string> hiddenUses;
    for (const auto& [path, text] : hidden) {
        if (isCode(path) && !shown.contains(path)) hiddenUses.merge(wordsIn(text));
    }
    for (const Match& match : definition.searchAll(shown.at(helper))) {
        std::string name = match[1] + match[2] + match[3];
        if (shownUses[name] == 1 && hiddenUses.contains(name) && !assertion.search(name))
            return name;
    }
    return "";
}

std::string withoutTmp(std::string text) {
    static const Pattern path(R"((^|[^\w./}-])/tmp/)");
    std::vector<Match> matches = path.searchAll(text);
    std::ranges::reverse(matches);
    for (const Match& match : matches)
        text.replace(match.position, match[0].size(), match[1] + "./");
    return text;
}

SolutionFingerprint fingerprintOf(const Draft& draft) {
    Strings open, scripts;
    for (const auto& [path, text] : draft.given()) {
        if (isCode(path)) (isScriptName(path) ? scripts : open).push_back(text);
    }
    return {draft.reference, open, withTablesOf(draft.reference, scripts)};
}

}  // namespace

Trial::Trial(Draft& draft, DraftProblem& problem, const Observer& observer)
    : draft_(draft),
      problem_(problem),
      observer_(observer),
      project_(overlaid(draft.provided, draft.reference)),
      solution_(fingerprintOf(draft)) {
    for (const auto& [path, bytes] : draft.course) {
        const auto known = project_.find(path);
        if (known == project_.end() || known->second != bytes) spare_[path] = bytes;
    }
}

std::optional<BuiltSolution> Trial::build(const std::string& line) {
    if (line.empty()) return BuiltSolution{.project = project_};
    // Every student gets what the build needs, so it must do without the tests and other code.
    Files offered = spare_;
    std::erase_if(offered, [&](const auto& file) {
        return !isBuildFile(file.first) || saysHidden(file.first) || project_.contains(file.first);
    });
    const Observation seen = observer_.run(overlaid(project_, offered), line);
    if (!seen.result.succeeded()) {
        complaint_ = seen.complaint();
        return std::nullopt;
    }
    const Files given = observer_.neededBy(
        project_, offered, line, seen, [](const auto& other) { return other.result.succeeded(); });
    return BuiltSolution{line, given, overlaid(overlaid(project_, given), seen.made)};
}

void Trial::adopt(const BuiltSolution& built) {
    problem_.build = built.line;
    for (const auto& [path, bytes] : built.given) {
        draft_.provided[path] = bytes;
        draft_.read.insert(path);
    }
    if (!built.isCourses) return;
    // The course's build names the files, so a student needs them all.
    for (const auto& [path, text] : draft_.reference) {
        if (!saysHidden(path)) addOnce(problem_.files, path);
    }
    for (const auto& [path, text] : draft_.course) {
        if ((isMakefile(path) || isCMakeFile(path)) && contains(text, "-Werror"))
            draft_.failsOnWarnings = true;
    }
}

Observation Trial::run(const BuiltSolution& built, const std::string& line) const {
    return observer_.run(overlaid(built.project, spare_), line);
}

Files Trial::neededBy(const BuiltSolution& built, const std::string& line, const Observation& whole,
                      const Observer::Likeness& isAlike) const {
    Files spare = spare_;
    for (const auto& [path, bytes] : built.given) spare.erase(path);
    Files needed = observer_.neededBy(built.project, spare, line, whole, isAlike);
    for (const auto& [path, bytes] : needed) draft_.read.insert(path);
    return needed;
}

std::string Trial::avoidTmp(const std::string& line, const Observation& seen) {
    for (auto& [path, bytes] : spare_) {
        if (seen.read.contains(path)) bytes = withoutTmp(bytes);
    }
    addOnce(draft_.decisions,
            std::string("Cases that wrote in /tmp now write in their working folder."));
    return withoutTmp(line);
}

bool Trial::holdsSecret(const Files& used) const {
    static const Pattern label(
        R"((?im)^\s*(?:(?:def|class)\s+\w*hidden|@.*(?:hidden|after_published|after_due_date))|\bvoid\s+\w*hidden\w*\s*\(|\[hidden\]|"hidden"\)|TEST\w*\(\s*\w*hidden)");
    return std::ranges::any_of(used, [&](const auto& file) {
        const auto& [path, bytes] = file;
        const auto given = draft_.starter.find(path);
        if (given != draft_.starter.end()) return trim(given->second) != trim(bytes);
        if (isBuildFile(path)) return saysHidden(path);
        if (draft_.starterHasTests || draft_.isSecret(path)) return true;
        if (!isCode(path)) return false;
        if (label.search(bytes)) {
            addOnce(draft_.decisions,
                    format("All of {} is hidden, as it has a hidden test. To show the others, move "
                           "them to a file of their own, and import again.",
                           path));
            return true;
        }
        // The tests may lie in the solution's own folder.
        const std::string home = solutionFolderIn(draft_.reference);
        const std::string own = path.starts_with(home) ? path.substr(home.size()) : path;
        const bool isOfTests =
            findBy(problem_.found, &FoundTest::path, path) != nullptr ||
            (!isNamedAsSolution(own) && (isNamedAsTest(path) || isHeaderFile(path)));
        if (isOfTests && solution_.findIn(bytes).empty()) return false;
        addOnce(draft_.decisions,
                format("The checks that use {} are hidden, as it may hold a solution.", path));
        return true;
    });
}

void Trial::hideSharersOfSecrets() const {
    for (bool hasHidden = true; std::exchange(hasHidden, false);) {
        Files shown, hidden;
        for (const DraftCommand& command : problem_.commands) {
            for (const std::string& path : command.with)
                (command.isHidden ? hidden : shown)[path] = problem_.tests.at(path);
        }
        for (DraftCommand& command : problem_.commands) {
            for (const std::string& path : command.isHidden ? Strings() : command.with) {
                if (!isCode(path) || !hidden.contains(path) || draft_.starter.contains(path))
                    continue;
                const std::string name = definitionOnlyFor(path, hidden, shown);
                if (name.empty()) continue;
                hasHidden = command.isHidden = true;
                draft_.decisions.push_back(format(
                    "{} is hidden, as it needs {}, where {} is only for hidden tests. Move that "
                    "to them, and import again.",
                    command.name, path, name));
                break;
            }
        }
    }
}

}  // namespace assay::importing
