#include "assignment/command_files.hpp"
#include "calls/program_call.hpp"
#include "harness/commands/command_verdicts.hpp"
#include "harness/harnesses.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/shell/tools.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

fs::path preparedTestsOf(const Problem& problem, const CourseCommand& command) {
    return fs::path(Assignment::preparedFolder) / format("{}.{}.tests", problem.id, command.name);
}

// Has pytest leave out its first tests. Returns what goes before the command's line.
std::string skipTests(Caller& caller, std::size_t count) {
    constexpr const char* plugin = R"(import pytest
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    del items[:)";
    caller.putFile({"assay_resume.py", format("{}{}]\n", plugin, count)},
                   protocol::Isolation::Alone);
    return "export PYTEST_PLUGINS=assay_resume PYTHONPATH=$PWD; ";
}

class CommandsHarness : public RunningHarness {
public:
    using RunningHarness::RunningHarness;

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        std::vector<OfferedCheck> offered;
        for (const CourseCommand& command : problem.commands) {
            filesFor(problem, command);
            if (command.results.empty()) offered.push_back({command.check()});
            for (const std::string& test : testsOf(problem, command))
                offered.push_back({command.check() + "/" + test});
        }
        return offered;
    }

    std::vector<ProjectFile> filesFor(const Problem& /*problem*/, Language /*language*/) override {
        return {};
    }

    bool runsInShell(const Problem& /*problem*/) const override { return true; }
    bool namesItsChecks() const override { return true; }
    bool screensVariants() const override { return true; }

    std::string hashFor(const Problem& problem, const Strings& checks) override {
        Hasher hasher;
        hasher.add(problem.build);
        for (const CourseCommand* command : commandsOf(problem, checks))
            hasher.add(hashOf(problem, *command));
        return hasher.hex();
    }

    void pack(const Problem& problem, const Project& /*project*/, const fs::path& target) override {
        for (const CourseCommand* command : commandsOf(problem, problem.checks())) {
            for (const auto& [path, file] : filesOf(parts_.assignment, problem, *command))
                copyFile(parts_.assignment.root() / file, target / file);
            if (command->results.empty()) continue;
            writeFile(target / preparedTestsOf(problem, *command),
                      join(testsOf(problem, *command), "\n"));
        }
    }

private:
    // In the order of the checks, which have the visible ones first.
    static std::vector<const CourseCommand*> commandsOf(const Problem& problem,
                                                        const Strings& checks) {
        std::vector<const CourseCommand*> commands;
        for (const std::string& check : checks) {
            for (const CourseCommand& command : problem.commands) {
                if (command.owns(check)) addOnce(commands, &command);
            }
        }
        return commands;
    }

    const std::vector<InputFile>& filesFor(const Problem& problem, const CourseCommand& command) {
        return files_.get(problem.id + " " + command.name, [&] {
            std::vector<InputFile> files;
            for (const auto& [path, file] : filesOf(parts_.assignment, problem, command)) {
                const fs::path source = parts_.assignment.root() / file;
                files.push_back({path, readForCommand(source), isExecutable(source)});
            }
            return files;
        });
    }

    const std::string& hashOf(const Problem& problem, const CourseCommand& command) {
        return hashes_.get(problem.id + " " + command.name, [&] {
            Hasher hasher;
            hasher.add(Strings{command.name, command.run, command.results});
            for (const InputFile& file : filesFor(problem, command))
                hasher.add(Strings{file.path, file.content, file.canBeRun() ? "x" : ""});
            return hasher.hex();
        });
    }

    CommandRun runCommand(const Problem& problem, const CourseCommand& command,
                          const CheckerJob& job, RunnerLink& link, std::size_t testsDone = 0) {
        Caller caller(link);
        caller.restoreFiles();
        for (const InputFile& file : filesFor(problem, command))
            caller.putFile(file, protocol::Isolation::Alone);
        // A report that the build left must not be taken for the command's.
        if (!command.results.empty() && link.contentOf(command.results))
            caller.putFile({command.results, ""}, protocol::Isolation::Alone);
        const std::string line = (testsDone > 0 ? skipTests(caller, testsDone) : "") + command.run;
        CommandRun run{command, job.limits, job.ownFiles, shell::run(caller, line)};
        shell::requireStarted(parts_.machine.sandbox(), command.run, run.result.errors);
        try {
            const auto report =
                command.results.empty() ? std::nullopt : link.contentOf(command.results);
            if (report && !run.result.reply.folder.empty())
                run.tests = readTestReport(replaceAll(*report, run.result.reply.folder + "/", ""));
        } catch (const FileTooLarge&) {
            run.tests.reset();
        }
        return run;
    }

    // So that an endless loop costs only its own test. Each takes long to confirm, so this gives up
    // after two in a row.
    void goOnAfterHangs(const Problem& problem, const CheckerJob& job, RunnerLink& link,
                        CommandRun& run) {
        constexpr std::size_t mostHangs = 5;
        const Strings& listed = testsOf(problem, run.command);
        // A file that was skipped whole is reported like a test.
        const auto wasRun = [](const ReportedTest& test) {
            return test.message != "collection skipped";
        };
        for (bool madeHeadway = true; !listed.empty() && run.tests && run.wasPytestInterrupted();) {
            const auto next = std::ranges::find(
                listed, firstUnreported(*run.tests, run.withoutHangs(listed)).value_or(""));
            // The test that hung may be a case that only this answer gives rise to. That counts
            // against the case before it.
            const std::string& before = *(next == listed.begin() ? next : next - 1);
            const std::string& hung = next == listed.end() ? before : *next;
            run.hangs[hung] = run.failure();
            if (!madeHeadway || next == listed.end() || run.hangs.size() == mostHangs) return;
            CommandRun rest =
                runCommand(problem, run.command, job, link,
                           std::ranges::count_if(*run.tests, wasRun) + run.hangs.size());
            if (!rest.tests) return;
            if (findBy(*rest.tests, &ReportedTest::name, hung) != nullptr &&
                !run.hangs.contains(before)) {
                run.hangs[before] = run.hangs.at(hung);
                run.hangs.erase(hung);
            }
            madeHeadway = std::ranges::any_of(*rest.tests, wasRun);
            append(*run.tests, *rest.tests);
            run.result = std::move(rest.result);
        }
    }

    std::string listTests(const Problem& problem, const CourseCommand& command,
                          const Project& reference) {
        const BuiltProgram program = parts_.build(problem, reference, Subject::Reference);
        Evidence evidence = program.evidence();
        Strings names;
        if (program.canRun()) {
            const CheckerJob job = program.runnable(
                {.limits = parts_.machine.limits(), .subject = Subject::Reference});
            RunnerLink link(job);
            const CommandRun run = runCommand(problem, command, job, link);
            for (const ReportedTest& test : run.tests.value_or(std::vector<ReportedTest>())) {
                if (test.fate != ReportedTest::Fate::Skipped) names.push_back(test.name);
            }
            const auto passes = [](const ReportedTest& test) {
                return test.fate == ReportedTest::Fate::Passed;
            };
            if (run.tests && std::ranges::any_of(*run.tests, passes)) return join(names, "\n");
            evidence.checks = {{command.check(), Verdict::Failed, run.failureOfUnreported()}};
        }
        parts_.toolkits.of(reference).blameMachine(problem, Subject::Reference, {}, evidence);
        Strings why = {evidence.obstacle};
        for (const Diagnostic& error : evidence.diagnostics) why.push_back(error.message);
        for (const CheckOutcome& outcome : evidence.checks)
            append(why,
                   {outcome.failure.message, outcome.failure.difference, outcome.failure.output});
        std::erase(why, "");
        throw GraderError(format("the reference passes no test of the command '{}': {}",
                                 command.name, join(why, "\n")));
    }

    // Those that the reference's run reports.
    const Strings& testsOf(const Problem& problem, const CourseCommand& command) {
        return tests_.get(problem.id + " " + command.name, [&]() -> Strings {
            const Assignment& assignment = parts_.assignment;
            if (command.results.empty()) return {};
            if (assignment.isPrepared())
                return linesOf(readFile(assignment.root() / preparedTestsOf(problem, command)));
            const Answer answer = assignment.referenceAnswer(problem);
            if (answer.files.empty()) {
                refuseLine(
                    assignment.rubric().path, command.position,
                    format("its tests are listed by running them on the reference; put {} in {}/",
                           join(problem.deliverables[0].files, ", "), Assignment::referenceFolder));
            }
            Project reference = assignment.projectOf(problem, answer, Swap::None);
            reference.runsInShell = true;
            Strings key = {parts_.machine.identity(), hashOf(problem, command),
                           parts_.toolkits.of(reference).prepare(problem, reference)};
            for (const ProjectFile& file : reference.files) append(key, {file.path, file.text});
            Cache& cache = parts_.machine.cache();
            if (const auto known = cache.readNote("tests", key)) return linesOf(*known);
            const std::string listed = listTests(problem, command, reference);
            cache.writeNote("tests", key, listed);
            return linesOf(listed);
        });
    }

    RecordedCall recordOf(const Problem& problem, const CourseCommand& command) {
        program_run::Input run{{command.run}};
        for (const InputFile& file : filesFor(problem, command))
            run.files.emplace_back(file.path, file.content);
        return {protocol::commandFunction, command.run,
                toHex(encodeRun(run, protocol::programOutputLimit))};
    }

    // The only screening here is for coverage. A command is one trial, whatever its tests.
    std::vector<CheckOutcome> traceCommands(const Problem& problem, const CheckerJob& job) {
        RunnerLink link(job);
        std::vector<CheckOutcome> outcomes;
        for (const CourseCommand* command : commandsOf(problem, job.checks)) {
            link.select(protocol::tracingVariant);
            const CommandRun run = runCommand(problem, *command, job, link);
            const auto passes = [&](const std::string& check) {
                return !command->owns(check) || run.outcomeOf(check).verdict == Verdict::Passed;
            };
            const bool passed = std::ranges::all_of(job.checks, passes);
            outcomes.push_back({command->check(), passed ? Verdict::Passed : Verdict::Failed});
            outcomes.back().trial = link.trial();
        }
        return outcomes;
    }

    std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& /*built*/,
                                        const CheckerJob& job) override {
        if (job.screening) return traceCommands(problem, job);
        const std::vector<CheckOutcome> calibration = calibrationOf(job);
        RunnerLink link(job);
        std::vector<CheckOutcome> outcomes;
        for (const CourseCommand* command : commandsOf(problem, job.checks)) {
            Strings checks = job.deadline ? problem.checks() : job.checks;
            std::erase_if(checks, [&](const std::string& check) { return !command->owns(check); });
            try {
                CommandRun run = runCommand(problem, *command, job, link);
                goOnAfterHangs(problem, job, link, run);
                if (run.tests)
                    renameVariants(*run.tests, run.withoutHangs(testsOf(problem, *command)));
                for (const std::string& check : checks) {
                    outcomes.push_back(
                        run.outcomeOf(check, findBy(calibration, &CheckOutcome::name, check)));
                    if (job.recordCalls && outcomes.back().verdict == Verdict::Failed)
                        outcomes.back().failure.replay = {recordOf(problem, *command)};
                }
            } catch (const GraderError& error) {
                for (const std::string& check : checks)
                    outcomes.push_back({check,
                                        Verdict::Error,
                                        {.message = format("the command '{}' was not judged: {}",
                                                           command->name, error.what())}});
            }
        }
        for (const CheckOutcome& reference : calibration) {
            CheckOutcome* own = findBy(outcomes, &CheckOutcome::name, reference.name);
            if (own != nullptr && judgesNobody(&reference)) *own = reference;
        }
        return outcomes;
    }

    OnceMap<std::vector<InputFile>> files_;
    OnceMap<std::string> hashes_;
    OnceMap<Strings> tests_;
};

}  // namespace

std::unique_ptr<Harness> makeCommandsHarness(const HarnessParts& parts) {
    return std::make_unique<CommandsHarness>(parts);
}

}  // namespace assay
