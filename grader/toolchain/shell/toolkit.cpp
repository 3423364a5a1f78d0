// Builds a project as its course does, for a shell to run.

#include "toolchain/toolkit.hpp"

#include "assignment/command_files.hpp"
#include "assignment/programs.hpp"
#include "calls/judge_run.hpp"
#include "calls/tool_output.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/shell/plain_build.hpp"
#include "toolchain/shell/tools.hpp"
#include "toolchain/toolkits.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// Thrown to keep a failed build out of the cache.
struct FailedBuild {
    shell::CommandResult result;
};

std::vector<Diagnostic> errorsOfBuild(const shell::CommandResult& result, const Project& project) {
    const std::string said = result.output + result.errors;
    // The build's output could quote the reference's files that stand in for the student's.
    if (std::ranges::any_of(project.files, &ProjectFile::isOfReference)) return {};
    static const Pattern isError(
        R"(error|undefined reference|multiple definition|\*\*\* |\[ERROR\])");
    Strings lines = linesOf(said);
    std::erase_if(lines, [](const std::string& line) { return !isError.search(line); });
    std::vector<Diagnostic> errors = findingsIn(join(lines, "\n"), ownFilesOf(project));
    errors.resize(std::min(errors.size(), errorsShown));
    if (!errors.empty()) return errors;
    Strings last =
        linesOf(endOfOutput(trim(result.errors).empty() ? result.output : result.errors));
    last.erase(last.begin(), last.end() - std::min(std::ssize(last), std::ptrdiff_t{8}));
    for (const std::string& line : last) errors.push_back({{}, line});
    if (!errors.empty()) errors.back().location = placeOfCrash(said, ownFilesOf(project));
    return errors;
}

class ShellToolkit : public Toolkit {
public:
    ShellToolkit(const Assignment& assignment, const Machine& machine)
        : assignment_(assignment),
          machine_(machine),
          compilers_(assignment, machine),
          tools_(shell::identityOfTools(machine.sandbox())) {}

    std::string version() const override { return "the course's commands"; }

    void checkOptions(const Problem& /*problem*/) override {}

    std::string prepare(const Problem& problem, const Project& project) override {
        return Hasher()
            .add({tools_, givenFolder(problem, project.language).parent_path().filename(),
                  problem.build, problem.program ? problem.program->run : "", machine_.cxx()})
            .hex();
    }

    std::vector<fs::path> harnessInputs(const Problem& /*problem*/,
                                        const Project& /*project*/) override {
        return {};
    }

    Build build(const Problem& problem, const Project& project,
                const Workspace& workspace) override {
        Build build{.runner = shell::runnerPolicy(machine_.limits(), launchOf(problem, project)),
                    .built = project};
        const std::string line =
            problem.build.empty() ? plainBuild(problem, project) : problem.build;
        const std::vector<InputFile> files = filesOf(problem, project, build.notes);
        // A build's output may hold its own absolute path, so that path is in the key.
        Strings key = {prepare(problem, project), machine_.identity(), line,
                       line.empty() ? "" : machine_.sandbox().placeOf(workspace)};
        for (const InputFile& file : files) append(key, {file.path, file.content});
        try {
            const fs::path entry =
                machine_.cache().obtain("built", key, [&](const fs::path& folder) {
                    make(givenFolder(problem, project.language), files, line, workspace, folder);
                });
            build.folder = entry / "files";
            build.programs = linesOf(readFile(entry / "programs"));
        } catch (const FailedBuild& failed) {
            requireFreeSpace(workspace.path());
            const Reply& reply = failed.result.reply;
            const std::string name = nameOfAnswer(project);
            build.obstacle = reply.ending != Ending::Returned
                                 ? format("{} does not build: the build {}", name,
                                          failureOfEnding(reply, machine_.limits()).message)
                             : problem.build.empty() ? name + " does not compile"
                                                     : format("{} does not build with `{}`", name,
                                                              shorten(printableLine(line), 80));
            build.diagnostics = errorsOfBuild(failed.result, project);
            CheckOutcome building{.verdict = Verdict::Failed, .events = reply.events};
            raiseFlags(building);
            append(build.flags, building.flags);
            append(build.notes, building.notes);
        }
        return build;
    }

    std::vector<Diagnostic> findErrors(const Problem& problem, const Project& project,
                                       const Workspace& workspace) override {
        return build(problem, project, workspace).diagnostics;
    }

    void explain(const Problem& /*problem*/, const Build& /*build*/, const Workspace& /*workspace*/,
                 Evidence& /*evidence*/) const override {}

    void blameMachine(const Problem& problem, Subject subject,
                      const std::vector<CheckOutcome>& calibration,
                      Evidence& evidence) const override {
        needed_
            .get(problem.id,
                 [&] {
                     return std::make_unique<shell::NeededTools>(assignment_, machine_, problem);
                 })
            ->judge(problem, subject, calibration, evidence);
    }

    // Only Assay's own build shows what is called.
    void addForbiddenUses(const Problem& problem, const Build& build,
                          const Workspace& /*workspace*/, Evidence& evidence) const override {
        Toolkit& toolkit = compilers_.of(build.built.language);
        const auto workspace = machine_.sandbox().newWorkspace();
        const Build own = toolkit.build(problem, build.built, *workspace);
        if (own.obstacle.empty()) toolkit.addForbiddenUses(problem, own, *workspace, evidence);
        if (!own.obstacle.empty() || !own.omissions.empty() || !problem.program)
            addOnce(evidence.flags,
                    Doubt{DoubtKind::UncheckedForForbidden, {nameOfAnswer(build.built)}});
    }

    Build findWarnings(const Problem& problem, const Project& /*project*/,
                       const Workspace& /*workspace*/) override {
        throw InputError(
            format("{}: 'no_warnings' needs C, C++ or Java; here, run a linter under 'commands'",
                   problem.id));
    }

    Strings buildForDebugging(const Problem& problem, const Project& project,
                              const std::vector<RecordedCall>& calls,
                              const fs::path& folder) override {
        const Build built = build(problem, project, *machine_.sandbox().newWorkspace());
        if (!built.obstacle.empty()) throw InputError(built.obstacle + "; `check` shows why");
        copyFolder(built.folder, folder);
        const auto run = recordedRun(calls).value();
        for (const auto& [path, content] : run.files) put({path, content}, folder);
        writeFile(folder / "failing_run.in", run.input);
        const bool isLine = calls.back().function == protocol::commandFunction;
        std::string line = isLine ? format("({})", run.args.at(0)) : launchOf(problem, project);
        for (const std::string& argument : isLine ? Strings() : run.args)
            line += " " + shellWord(argument);
        return {"bash", "-c",
                format("cd {} && PATH={} && {} < failing_run.in", shellWord(fs::proximate(folder)),
                       shellWord(join(machine_.sandbox().searchPath(), ":")), line)};
    }

private:
    const fs::path& givenFolder(const Problem& problem, Language language) {
        return given_.get(problem.id + " " + nameOf(language), [&] {
            const auto files = givenFilesOf(assignment_, problem, language);
            Strings key;
            for (const auto& [path, file] : files) {
                const fs::path source = assignment_.root() / file;
                append(key, {path, sha256(readFile(source)), isExecutable(source) ? "x" : ""});
            }
            return machine_.cache().obtain("given", key, [&](const fs::path& entry) {
                fs::create_directory(entry / "files");
                for (const auto& [path, file] : files) {
                    const fs::path source = assignment_.root() / file;
                    put({path, readForCommand(source), isExecutable(source)}, entry / "files");
                }
            }) / "files";
        });
    }

    static void put(const InputFile& file, const fs::path& folder) {
        fs::remove(folder / file.path);  // It may be a link to the cache's own copy.
        writeFile(folder / file.path, file.content);
        if (file.canBeRun()) makeExecutable(folder / file.path);
    }

    static std::vector<InputFile> filesOf(const Problem& problem, const Project& project,
                                          Strings& notes) {
        std::vector<InputFile> files;
        for (const ProjectFile& file : project.files) {
            if (file.owner == FileOwner::Student && steersTools(problem, file.path)) {
                notes.push_back(
                    format("{} was left out, as it would change how the checks run.", file.path));
            } else if (file.owner == FileOwner::Student || file.owner == FileOwner::Reference) {
                files.push_back({file.path, file.text});
            }
        }
        return files;
    }

    std::string plainBuild(const Problem& problem, const Project& project) {
        return shell::plainBuildOf(problem, project, [&]() -> const Compiler& {
            return *compiler_.get("", [&] {
                return std::make_unique<Compiler>(assignment_, machine_, machine_.cxx());
            });
        });
    }

    void make(const fs::path& given, const std::vector<InputFile>& files, const std::string& line,
              const Workspace& workspace, const fs::path& entry) const {
        if (line.empty()) {
            fs::create_directory(entry / "files");
            for (const fs::path& file : filesUnder(given))
                linkOrCopy(given / file, entry / "files" / file);
            for (const InputFile& file : files) put(file, entry / "files");
            return writeFile(entry / "programs", "");
        }
        const shell::CommandResult result =
            shell::runBuild(machine_, workspace, given, files, line);
        if (!result.succeeded()) throw FailedBuild{result};
        shell::requireStarted(machine_.sandbox(), line, result.errors);
        shell::copyBuiltTree(workspace.scratch(), entry / "files");
        writeFile(entry / "programs", join(result.reply.programs, "\n"));
    }

    const Assignment& assignment_;
    const Machine& machine_;
    mutable Toolkits compilers_;
    std::string tools_;
    OnceMap<fs::path> given_;
    OnceMap<std::unique_ptr<Compiler>> compiler_;
    mutable OnceMap<std::unique_ptr<shell::NeededTools>> needed_;
};

}  // namespace

std::unique_ptr<Toolkit> makeShellToolkit(const Assignment& assignment, const Machine& machine) {
    return std::make_unique<ShellToolkit>(assignment, machine);
}

}  // namespace assay
