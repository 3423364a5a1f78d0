#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <random>

#include "author/mutation_test.hpp"
#include "author/package.hpp"
#include "author/save_bugs.hpp"
#include "cli/commands.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"
#include "toolchain/installation.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

struct AuthorArguments {
    std::string target, from = "starter", language, platform, minutes, memory;
    Strings only;
    bool mutants = false, saveBugs = false;
};

std::size_t print(const Finding& finding) {
    const bool holds = finding.faults.empty();
    const std::string mark =
        paint(holds ? "✓" : "✗", holds ? Tone::Good : Tone::Bad, colourFor(STDOUT_FILENO));
    std::cout << (holds && !finding.wasTried ? "– not tried:" : mark) << ' ' << finding.claim
              << '\n';
    for (const Strings* lines : {&finding.faults, &finding.remarks}) {
        for (const std::string& line : *lines)
            std::cout << "    " << replaceAll(printable(line), "\n", "\n      ") << '\n';
    }
    return finding.faults.size();
}

ExitStatus verify(const Settings& settings, const AuthorArguments& arguments) {
    const Rubric rubric = settings.rubric();
    std::size_t faults = 0;
    bool canMutate = true;
    std::vector<CaughtMutant> caught;
    if (arguments.saveBugs) {
        if (std::ranges::all_of(rubric.problems,
                                [](const Problem& one) { return one.testsOf.empty(); }))
            throw InputError(rubric.path.string() +
                             ": --save-bugs needs a problem with 'tests_of'; add one");
        Grader grader(withoutTestProblems(rubric), settings.graderOptions());
        faults += print(testMutants(grader, caught));
        print(saveBugs(rubric, settings.graderOptions(), caught));
    }
    for (const Finding& finding : verifyAssignment(rubric, settings.graderOptions())) {
        faults += print(finding);
        if (finding.blocksGrading && !finding.faults.empty()) canMutate = false;
    }
    if (arguments.mutants && !arguments.saveBugs && canMutate) {
        std::cout.flush();
        Grader grader(rubric, settings.graderOptions());
        faults += print(testMutants(grader, caught));
    }
    std::cout << '\n'
              << (faults == 0 ? "The assignment is sound." : countOf(faults, "fault") + " found.")
              << '\n';
    return faults == 0 ? ExitStatus::Done : ExitStatus::Faulted;
}

Strings exampleNames() {
    Strings names;
    for (const auto& entry : fs::directory_iterator(installation::shared("assignments")))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

ExitStatus startAssignment(const AuthorArguments& arguments) {
    requireChoice("--from", arguments.from, exampleNames());
    const fs::path folder = arguments.target;
    requireEmptyFolder(folder);
    copyFolder(installation::shared("assignments") / arguments.from, folder);
    // The seed that ships with Assay is public, so each assignment gets one of its own.
    std::random_device entropy;
    const std::uint64_t seed =
        std::uniform_int_distribution<std::uint64_t>(5'000'000'000, 999'999'999'999)(entropy);
    std::string rubric = readFile(folder / "rubric.yaml");
    const Match line = Pattern(R"((?m)^seed: \d+)").search(rubric);
    writeFile(folder / "rubric.yaml",
              rubric.replace(line.position, line[0].size(), format("seed: {}", seed)));
    std::cout << format("Made an assignment in {}. Next: cd {} && assay verify\n", folder.string(),
                        shellWord(folder));
    return ExitStatus::Done;
}

}  // namespace

Command verifyCommand(const Settings& settings) {
    auto arguments = std::make_shared<AuthorArguments>();
    return {"verify",
            "Check that an assignment marks fairly",
            "assay verify --mutants",
            {{"--mutants", "", "Also check that small changes to the reference are caught",
              &arguments->mutants},
             {"--save-bugs", "",
              "Likewise, and save mutants as the bugs that students' tests must catch",
              &arguments->saveBugs}},
            [&settings, arguments] { return verify(settings, *arguments); }};
}

Command newCommand() {
    auto arguments = std::make_shared<AuthorArguments>();
    return {"new",
            "Start an assignment",
            "assay new week5",
            {{"folder", "DIR", "A new or empty folder", &arguments->target, true},
             {"--from", "NAME",
              "The example to copy: starter (default), linked-list, container, project, suite, "
              "program, junit, python, shell or five-problems",
              &arguments->from}},
            [arguments] { return startAssignment(*arguments); }};
}

Command handoutCommand(const Settings& settings) {
    auto arguments = std::make_shared<AuthorArguments>();
    return {"handout",
            "Write the kit that students get, with a working ./assay check",
            "assay handout kit --only week5 --language java",
            {{"folder", "DIR", "A new or empty folder", &arguments->target, true},
             {"--only", "ID", "Just this sheet or problem; may be repeated", &arguments->only},
             {"--language", "LANGUAGE",
              "For problems that accept several: " + join(namesOf(Language{}), ", ") +
                  " (default: the first problem's)",
              &arguments->language}},
            [&settings, arguments] {
                if (!arguments->language.empty())
                    requireChoice("--language", arguments->language, namesOf(Language{}));
                refuseCriteria(arguments->only);
                requireEmptyFolder(arguments->target);
                Grader grader(settings.rubric(), settings.graderOptions(), arguments->only);
                writeKit(grader, arguments->target, enumNamed<Language>(arguments->language));
                std::cout << format(
                    "Wrote the kit to {}. In it, students run ./assay check\n\nBesides Assay "
                    "itself, they get:\n",
                    arguments->target);
                for (const std::string& file : filesOfAssignmentIn(arguments->target))
                    std::cout << "  " << printableLine(file) << '\n';
                return ExitStatus::Done;
            }};
}

Command exportCommand(const Settings& settings) {
    auto arguments = std::make_shared<AuthorArguments>();
    return {
        "export",
        "Write an autograder for another platform",
        "assay export gradescope -o autograder.zip",
        {{"platform", "PLATFORM", "gradescope", &arguments->platform, true},
         {"-o,--output", "ZIP", "The file to upload", &arguments->target, true},
         {"--minutes", "N", "The container's timeout, as set on Gradescope (default: 10)",
          &arguments->minutes},
         {"--memory-mb", "N", "The container's memory, as set there (default: 768)",
          &arguments->memory},
         {"--only", "ID", "Just this sheet or problem; may be repeated", &arguments->only}},
        [&settings, arguments] {
            requireChoice("export", arguments->platform, {"gradescope"});
            Container container;
            if (!arguments->minutes.empty())
                container.minutes = wholeNumber("--minutes", arguments->minutes, 1, 1440);
            if (!arguments->memory.empty())
                container.memoryMb = wholeNumber("--memory-mb", arguments->memory, 384, 1'000'000);
            refuseCriteria(arguments->only);
            Grader grader(settings.rubric(), settings.graderOptions(), arguments->only);
            writeAutograder(grader, arguments->target, container);
            std::cout << format("Wrote {}. It holds the hidden checks, so keep it from students.\n",
                                arguments->target);
            return ExitStatus::Done;
        }};
}

}  // namespace assay
