#include <iostream>

#include "cli/commands.hpp"
#include "intake/source_facts.hpp"
#include "report/wording.hpp"
#include "score/score.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

struct DebugArguments {
    std::string criterion, path, folder = "debug";
};

constexpr const char* marker = ".assay-debug";

ExitStatus debug(const Settings& settings, const DebugArguments& arguments) {
    Grader grader(settings.rubric(), settings.graderOptions(), {arguments.criterion});
    const Submission submission =
        readSubmission(submissionPath(arguments.path), grader.wholeRubric().documents());
    const fs::path folder = fs::absolute(arguments.folder);
    // Copies of the student's files go there, and must never replace the originals.
    if (!fs::exists(folder / marker)) requireEmptyFolder(arguments.folder);
    for (const Problem& problem : grader.rubric().problems) {
        const Examined best =
            grader.examineBest(problem, grader.assignment().answerTo(problem, submission));
        const Answer& answer = best.answer;
        if (!best.evidence.obstacle.empty()) continue;
        const Evidence evidence =
            grader.examiner().examine(problem, answer, Swap::None, Examiner::Purpose::Debugging);
        if (!evidence.error.empty()) throw GraderError(evidence.error);
        const ProblemResult result =
            scoreProblem({problem, answer, evidence, readSourceFacts(problem, answer, evidence)});
        for (const CriterionResult& criterion : result.criteria) {
            if (criterion.failure.replay.empty()) continue;
            writeFile(folder / marker, "");
            Strings command = grader.examiner().buildForDebugging(
                problem, answer, grader.rubric().criterion(criterion.id)->checks.at(0),
                criterion.failure.replay, folder);
            for (std::string& word : command) word = shellWord(word);
            std::cerr << format(
                "Built a program in {}/ that makes the failing call, from a copy of your code. "
                "Step through it with:\n",
                arguments.folder);
            std::cout << join(command, " ") << '\n';
            return ExitStatus::Done;
        }
    }
    throw InputError(arguments.criterion +
                     " has no failing call to step through; `check` shows what fails");
}

}  // namespace

Command debugCommand(const Settings& settings) {
    auto arguments = std::make_shared<DebugArguments>();
    return {
        "debug",
        "Build a failing call as an ordinary program, for a debugger",
        "assay debug part1.random",
        {{"criterion", "ID", "The criterion (or problem) that fails", &arguments->criterion, true},
         {"path", "PATH", "The submission (default: here)", &arguments->path},
         {"-o,--output", "DIR", "Where to build it (default: debug)", &arguments->folder}},
        [&settings, arguments] { return debug(settings, *arguments); }};
}

}  // namespace assay
