#include "import/test_commands.hpp"

#include "author/verify.hpp"
#include "calls/tool_output.hpp"
#include "harness/commands/test_report.hpp"
#include "import/build_lines.hpp"
#include "import/draft_folder.hpp"
#include "import/exiting_answer.hpp"
#include "import/file_roles.hpp"
#include "import/printed_verdicts.hpp"
#include "import/python_source.hpp"
#include "intake/file_names.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr const char* reportFile = "report.xml";
constexpr const char* usesNoWork = "it uses none of the files that students write";

/// Every test of a problem, under one build.
struct Attempt {
    BuiltSolution built;
    std::vector<TriedTest> tests;

    std::size_t passing() const { return std::ranges::count_if(tests, &TriedTest::passes); }
    std::size_t running() const {
        return std::ranges::count_if(tests, [](const TriedTest& one) { return one.passed > 0; });
    }
};

// A path as a shell that has changed to the folder must type it.
std::string seenFrom(const std::string& folder, const std::string& path) {
    return fs::path(path).lexically_relative(folder.empty() ? "." : folder);
}

std::string changeTo(const std::string& folder) {
    return folder.empty() ? "" : format("cd {} && ", shellWord(folder));
}

// How a framework's own main is asked for a JUnit report.
std::string reportFlagsFor(const std::string& program) {
    if (contains(program, "gtest_output")) return format(" --gtest_output=xml:{}", reportFile);
    if (contains(program, "[doctest]")) return format(" -r=junit -o={}", reportFile);
    return contains(program, "N5Catch") ? format(" -r junit -o {}", reportFile) : "";
}

class TestObserver {
public:
    explicit TestObserver(Trial& trial)
        : trial_(trial),
          draft_(trial.draft()),
          problem_(trial.problem()),
          own_(draft_, problem_, trial.project()) {}

    void run() {
        std::optional<Attempt> best;
        for (const auto& [line, isCourses] : buildLines()) {
            auto built = trial_.build(line);
            if (!built) continue;
            built->isCourses = isCourses;
            Attempt attempt{*built};
            for (const FoundTest& test : problem_.found)
                attempt.tests.push_back(tryTest(test, *built));
            if (!best || std::pair(attempt.passing(), attempt.running()) >
                             std::pair(best->passing(), best->running()))
                best = std::move(attempt);
            if (best->passing() == problem_.found.size()) break;
        }
        if (best) trial_.adopt(best->built);
        for (std::size_t at = 0; at < problem_.found.size(); ++at) {
            const FoundTest& test = problem_.found[at];
            if (!best) {
                leaveOut(test, "it cannot be built: " + trial_.complaint());
            } else if (!isPartOfAnother(at, *best)) {
                add(test, best->tests[at], best->built);
            }
        }
        if (best) askIfExitingPasses(*best);
        trial_.hideSharersOfSecrets();
    }

private:
    void askIfExitingPasses(const Attempt& attempt) {
        Strings paths;
        for (const std::size_t at : testsThatExitingPasses(trial_, attempt.built, attempt.tests)) {
            if (!isPartOfAnother(at, attempt)) paths.push_back(problem_.found[at].path);
        }
        if (paths.empty()) return;
        const auto driver = std::ranges::find_if(draft_.reference, [](const auto& file) {
            return isSourceFile(file.first) && definesMain(file.second);
        });
        draft_.faults.push_back(
            format("{}: an answer that only exits with 0 passes; have the code that calls the "
                   "answer print \"passed\" as it ends, and import again.{}",
                   join(paths, ", "),
                   driver == draft_.reference.end()
                       ? ""
                       : format(" If {} is itself a test, move it to a folder named tests.",
                                driver->first)));
    }

    bool arePrograms() const { return problem_.found.at(0).kind == FoundTest::Kind::Program; }

    // The build lines to try, each with whether it counts as using the course's own build. A line
    // may be empty, as a test may run the build itself.
    std::vector<std::pair<std::string, bool>> buildLines() const {
        if (draft_.language == Language::Other) return {{"", false}};
        std::vector<std::pair<std::string, bool>> lines;
        const auto builds = courseBuildsIn(draft_.course, problem_.files.at(0));
        if (problem_.found[0].kind == FoundTest::Kind::Junit)
            return {{own_.library().at(0), false}};
        if (arePrograms()) {
            for (const std::string& line : own_.library()) lines.emplace_back(line, false);
            if (!builds.empty()) lines.emplace_back("", true);
            return lines;
        }
        if (problem_.found[0].kind == FoundTest::Kind::Target) return {{"", true}};
        const fs::path program = fs::path(problem_.main).replace_extension();
        for (const std::string& line : program.empty() ? Strings() : own_.program(program))
            lines.emplace_back(line, false);
        for (const CourseBuild& build : builds) lines.emplace_back(build.line(), true);
        lines.emplace_back("", true);
        return lines;
    }

    // The first that passes, or else the one that gets furthest. One that never opens the student's
    // work tests something else.
    TriedTest bestOf(const std::vector<std::function<TriedTest()>>& ways) const {
        std::optional<TriedTest> best;
        for (const auto& way : ways) {
            TriedTest tried = way();
            const auto isWork = [&](const std::string& path) {
                return draft_.reference.contains(path) || !draft_.course.contains(path);
            };
            Strings used(tried.seen.read.begin(), tried.seen.read.end());
            std::erase_if(used,
                          [&](const std::string& path) { return tried.extra.contains(path); });
            if (tried.passed > 0 && std::ranges::none_of(used, isWork))
                tried = {.complaint = usesNoWork};
            for (const std::string& program : tried.seen.result.reply.programs) {
                if (isOneOf(baseName(program), {"strace", "ltrace", "gdb"}))
                    tried = {.complaint =
                                 format("it runs {}, and the sandbox lets no program trace another",
                                        baseName(program))};
            }
            if (!best || tried.passes() ||
                std::pair(tried.passed, tried.seen.read.size()) >
                    std::pair(best->passed, best->seen.read.size()))
                best = std::move(tried);
            if (best->passes()) break;
        }
        return best.value_or(TriedTest{.complaint = "it is built by neither Assay nor the course"});
    }

    Strings foldersFor(const std::string& path) const {
        Strings folders = {""};
        addOnce(folders, folderOf(path));
        addOnce(folders, folderOf(problem_.files.at(0)));
        return folders;
    }

    // Prefixes to try for a command: none, and then a PYTHONPATH with the folders of the student's
    // modules.
    Strings pythonPaths(const std::string& from) const {
        Strings folders;
        for (const std::string& path : problem_.files) {
            for (fs::path above = fs::path(path).parent_path();; above = above.parent_path()) {
                addOnce(folders, seenFrom(from, above.empty() ? "." : above.string()));
                if (above.empty()) break;
            }
        }
        return {"", format("PYTHONPATH={} ", shellWord(join(folders, ":")))};
    }

    TriedTest tryTest(const FoundTest& test, const BuiltSolution& built) const {
        const std::string& path = test.path;
        std::vector<std::function<TriedTest()>> ways;
        const auto addProgram = [&](const std::string& before, const std::string& launch) {
            ways.emplace_back([=, this, &built] {
                return tryProgram(trial_, built, path, {before, launch});
            });
        };
        const auto addReporter = [&](const std::string& line, const std::string& folder) {
            ways.emplace_back([=, this, &built] {
                return tryLine(trial_, built, line, fs::path(folder) / reportFile);
            });
        };
        const auto addBuilt = [&](const std::string& build, const std::string& program,
                                  const std::string& flags) {
            Strings folders = {"", folderOf(program), folderOf(path)};
            folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
            for (const std::string& folder : folders) {
                const std::string before = build + " && " + changeTo(folder);
                const std::string launch = shellWord("./" + seenFrom(folder, program));
                flags.empty() ? addProgram(before, launch)
                              : addReporter(format("{}{}{}", before, launch, flags), folder);
            }
        };
        if (isCMakeFile(path)) {
            addReporter(format("{} && ctest --test-dir build --output-junit {}",
                               CourseBuild{folderOf(path), true}.line(), reportFile),
                        "build");
        } else if (test.kind == FoundTest::Kind::Target) {
            addProgram("", CourseBuild{folderOf(path)}.line(test.target) + " -s");
        } else if (test.kind == FoundTest::Kind::Junit) {
            ways.emplace_back([&] {
                return tryLine(trial_, built, own_.junitTest(path), "TEST-junit-jupiter.xml");
            });
        } else if (test.kind != FoundTest::Kind::Program) {
            for (const std::string& folder : foldersFor(path)) {
                const std::string typed = shellWord(seenFrom(folder, path));
                for (const std::string& setting :
                     path.ends_with(".py") ? pythonPaths(folder) : Strings{""}) {
                    const std::string before = changeTo(folder) + setting;
                    if (test.kind == FoundTest::Kind::Pytest) {
                        addReporter(format("{}python3 -m pytest --junitxml={} {}", before,
                                           reportFile, typed),
                                    folder);
                    } else {
                        addProgram(before, format("{} {}",
                                                  isScriptName(path) ? interpreterOf(path) : "bash",
                                                  typed));
                    }
                }
            }
        } else if (built.isCourses) {
            for (const auto& [line, program, bytes] : coursePrograms(path, built))
                addBuilt(line, program, reportFlagsFor(bytes));
        } else if (draft_.language == Language::Java) {
            addProgram(own_.test(path, trial_.spare()) + " && ",
                       own_.launchOfTest(path, draft_.course.at(path)));
        } else {
            addBuilt(own_.test(path, draft_.course), own_.launchOfTest(path, ""), "");
        }
        return bestOf(ways);
    }

    // A line that builds the test, and the program that comes of it, which has its source's name in
    // it.
    std::vector<std::array<std::string, 3>> coursePrograms(const std::string& path,
                                                           const BuiltSolution& built) const {
        for (const CourseBuild& build : courseBuildsIn(draft_.course, path)) {
            for (const std::string& target :
                 Strings{"", "test", "tests", "check", fs::path(path).stem()}) {
                for (const auto& [program, bytes] : trial_.run(built, build.line(target)).made) {
                    if (!isBuiltProgram(bytes) || !contains(bytes, '\0' + baseName(path) + '\0') ||
                        isOneOf(fs::path(program).extension().string(), {".o", ".so"}))
                        continue;
                    return {{build.line(build.targetOf(program)), program, bytes},
                            {build.line(target), program, bytes}};
                }
            }
        }
        return {};
    }

    // Whether this test is only a part of another: a helper that a script runs, or the second
    // source of one program.
    bool isPartOfAnother(std::size_t index, const Attempt& attempt) const {
        const FoundTest& test = problem_.found[index];
        for (std::size_t at = 0; at < attempt.tests.size(); ++at) {
            const TriedTest& other = attempt.tests[at];
            if (at < index && other.passed > 0 && other.line == attempt.tests[index].line)
                return true;
            if (at != index && other.passed > 0 && other.seen.read.contains(test.path) &&
                test.kind == FoundTest::Kind::Script &&
                !attempt.tests[index].seen.read.contains(problem_.found[at].path))
                return true;
        }
        return false;
    }

    void leaveOut(const FoundTest& test, const std::string& reason) {
        draft_.testsLeftOut[test.path] = draft_.course.at(test.path);
        draft_.read.insert(test.path);
        draft_.faults.push_back(
            format("The test {} was left out. With the solution, {}{}. Mend that "
                   "and import again, or delete it from {}/.",
                   test.path, reason.starts_with("it ") ? "" : "it fails: ", inBrief(reason),
                   leftOutFolder));
    }

    void add(const FoundTest& test, const TriedTest& tried, BuiltSolution built) {
        // A test that is named like a solution and opens none of the student's files is another
        // solution, with tests of its own.
        if (tried.complaint == usesNoWork && isNamedAsSolution(baseName(test.path))) return;
        if (tried.passed == 0) return leaveOut(test, tried.complaint);
        // A test that runs the solution as a program hides this cause in its own complaint.
        const Strings absent = absentModulesIn(tried.seen.result.output);
        if (tried.failed > 0 && !absent.empty()) return leaveOut(test, tried.complaint);
        built.project = overlaid(built.project, tried.extra);
        Files used = trial_.neededBy(built, tried.line, tried.seen, [&](const Observation& other) {
            const auto report = other.made.find(tried.results);
            if (report == other.made.end())
                return tried.results.empty() && other.result.status == tried.seen.result.status;
            const auto tests = readTestReport(report->second).value_or(std::vector<ReportedTest>());
            return std::cmp_equal(
                std::ranges::count(tests, ReportedTest::Fate::Passed, &ReportedTest::fate),
                tried.passed);
        });
        if (test.kind != FoundTest::Kind::Target) used[test.path] = draft_.course.at(test.path);
        const std::string name = test.kind == FoundTest::Kind::Target
                                     ? test.target
                                     : fs::path(test.path).stem().string();
        DraftCommand command{name, tried.line, tried.results, trial_.holdsSecret(used)};
        command.weights = tried.points;
        if (test.kind == FoundTest::Kind::Pytest) readWeights(test, command);
        if (test.isSample) command.weights = {{"", "0"}};
        if (tried.skipped > 0) {
            draft_.decisions.push_back(format("{} skips {}, so no check is made of that.",
                                              test.path, countOf(tried.skipped, "test")));
        }
        addCommand(problem_, command, overlaid(used, tried.extra));
    }

    void readWeights(const FoundTest& test, DraftCommand& command) {
        static const Pattern weighted(R"(@[\w.]*(?:weight|points)\()");
        const std::string& text = draft_.course.at(test.path);
        if (weighted.search(text))
            command.weights = python::weightsIn(trial_.observer().machine(), {test.path, text});
        if (contains(text, "@partial_credit")) {
            draft_.faults.push_back(format(
                "{}: a test there sets its own score, but Assay only sees it pass; make it assert.",
                test.path));
        }
    }

    Trial& trial_;
    Draft& draft_;
    DraftProblem& problem_;
    OwnBuild own_;
};

}  // namespace

void observeTests(Trial& trial) { TestObserver(trial).run(); }

}  // namespace assay::importing
