#include "import/observation.hpp"

#include "import/file_roles.hpp"
#include "import/observed_cases.hpp"
#include "import/python_source.hpp"
#include "import/test_commands.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// A stub keeps what the tests and the provided code name.
void makeScriptStubs(Draft& draft, const Machine& machine) {
    std::set<std::string> names;
    for (const DraftProblem& problem : draft.problems) {
        for (const Files* users : {&problem.tests, &std::as_const(draft.provided)}) {
            for (const auto& [path, text] : *users) {
                if (path.ends_with(".py") && !isNamedAsSolution(path)) names.merge(wordsIn(text));
            }
        }
    }
    for (const DraftProblem& problem : draft.problems) {
        for (const std::string& path : problem.files) {
            const std::string& text = draft.reference.at(path);
            draft.scriptStubs[path] = path.ends_with(".py")
                                          ? python::stubOf(machine, {path, text}, names)
                                      : text.starts_with("#!") ? nthLine(text, 0) + "\n"
                                                               : "\n";
        }
    }
}

// Told from the text: a shell's run is always allowed a few processes, so running the solution
// would show no refusal.
bool mayStartProcesses(const Files& solution) {
    static const Pattern call(
        R"(\b(?:v?fork|posix_spawnp?|popen|ProcessBuilder|ProcessPoolExecutor)\s*\(|\b(?:import|from) +(?:subprocess|multiprocessing)\b)");
    return std::ranges::any_of(
        solution, [](const auto& file) { return static_cast<bool>(call.search(file.second)); });
}

}  // namespace

void observeCourse(Draft& draft, const fs::path& course, const GraderOptions& options,
                   Builder builder) {
    const auto needsRuns = [](const DraftProblem& one) {
        return !one.cases.empty() || !one.found.empty();
    };
    if (std::ranges::none_of(draft.problems, needsRuns)) {
        if (draft.language != Language::Other) return;
        throw InputError(format("{}: it has no tests; add some for pytest, or inputs as NAME.in",
                                course.string()));
    }
    const Observer observer(options, fs::absolute(course));
    for (DraftProblem& problem : draft.problems) {
        Trial trial(draft, problem, observer);
        if (!problem.cases.empty()) observeCases(trial, builder);
        if (!problem.found.empty()) observeTests(trial);
    }
    std::erase_if(draft.problems, [](const DraftProblem& one) {
        return !one.found.empty() && one.commands.empty();
    });
    if (draft.problems.empty()) {
        throw InputError(format("{}: none of its tests can be run.\n  {}", course.string(),
                                join(draft.faults, "\n  ")));
    }
    draft.usesProcesses = mayStartProcesses(draft.reference);
    if (draft.language == Language::Other) makeScriptStubs(draft, observer.machine());
}

}  // namespace assay::importing
