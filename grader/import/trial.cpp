#include "import/trial.hpp"

#include "assignment/command_files.hpp"
#include "import/build_lines.hpp"
#include "import/file_roles.hpp"
#include "import/given_files.hpp"
#include "intake/file_names.hpp"
#include "toolchain/shell/tools.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {

Trial::Trial(Draft& draft, DraftProblem& problem, const Observer& observer)
    : draft_(draft),
      problem_(problem),
      observer_(observer),
      project_(overlaid(draft.provided, draft.reference)) {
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
    const Files given = observer_.neededBy(project_, offered, line, seen, [](const auto& other) {
        return other.result.succeeded();
    });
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

bool Trial::holdsSecret(const Files& used) const {
    static const Pattern label(
        R"((?im)^\s*(?:(?:def|class)\s+\w*hidden|@.*(?:hidden|after_published|after_due_date))|\[hidden\]|"hidden"\)|TEST\w*\(\s*\w*hidden)");
    return std::ranges::any_of(used, [&](const auto& file) {
        const auto& [path, bytes] = file;
        const auto given = draft_.starter.find(path);
        if (given != draft_.starter.end()) return trim(given->second) != trim(bytes);
        if (isBuildFile(path)) return saysHidden(path);
        // Code that is no test may be another solution, to compare with.
        const bool mayBeSolution =
            isCode(path) && (isNamedAsSolution(path) || (!isNamedAsTest(path) && !isHeaderFile(path) &&
                                                         findBy(problem_.found, &FoundTest::path, path) == nullptr));
        return draft_.starterHasTests || saysHidden(path) || mayBeSolution ||
               (isCode(path) && label.search(bytes));
    });
}

}  // namespace assay::importing
