#include <atomic>
#include <deque>

#include "assay/protocol.hpp"
#include "assignment/programs.hpp"
#include "source/lexer.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/java/compile_server.hpp"
#include "toolchain/java/debugging.hpp"
#include "toolchain/java/library_uses.hpp"
#include "toolchain/java/pruning.hpp"
#include "toolchain/toolkit.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// Compiling is about a quarter of the work.
constexpr unsigned jobsForEachServer = 4;
// On a smaller machine, a server would take memory that the runner may need.
constexpr std::int64_t roomForServerMb = 2048;

bool hasAdapter(const Project& project) {
    return !project.framework &&
           findBy(project.files, &ProjectFile::owner, FileOwner::Harness) != nullptr;
}

// The JVM knows a source only by its name.
void addFolder(Location& place, const Project& project) {
    for (const ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Harness && file.use == Use::Compiled &&
            file.path.ends_with("/" + place.file))
            place.file = file.path;
    }
}

// javac would have the file renamed, but it is the class's name that the checks go by.
void explainClassName(Diagnostic& error) {
    static const Pattern misnamed(R"(\w+ (\S+) is public, should be declared in a file named .*)");
    const Match match = misnamed.fullMatch(error.message);
    if (!match) return;
    error.message = format("the class is called {0}, but it must be called {1}, in a file {1}.java",
                           match[1], fs::path(error.location.file).stem().string());
}

std::vector<Duplicate> duplicateClassesIn(const std::string& errors, const Project& project) {
    static const Pattern duplicate(R"(: error: duplicate class: (?:\w+\.)*(\w+))");
    std::vector<Duplicate> found;
    for (const Match& match : duplicate.searchAll(errors)) {
        const Pattern head(R"(\b(?:class|interface|enum|record)\s+)" + match[1] + R"(\b)");
        Duplicate one{match[1]};
        for (const ProjectFile& file : project.files) {
            if (file.owner == FileOwner::Student && file.use == Use::Compiled &&
                head.search(lexSource(file.text).code))
                one.others.push_back(file.path);
        }
        if (one.others.size() > 1) addOnce(found, one);
    }
    return found;
}

std::vector<Duplicate> duplicateMainsIn(const Problem& problem, const Project& project) {
    const ProjectFile* used = mainFileOf(problem, project);
    if (used == nullptr || used->owner != FileOwner::Student) return {};
    Duplicate mains{"main", used->path};
    for (const ProjectFile* file : filesWithMain(problem, project)) {
        if (file != used && file->owner == FileOwner::Student) mains.others.push_back(file->path);
    }
    return mains.others.empty() ? std::vector<Duplicate>() : std::vector{mains};
}

class JavaToolkit : public Toolkit {
public:
    explicit JavaToolkit(const Assignment& assignment, const Machine& machine)
        : machine_(machine),
          jdk_(assignment.rubric().javaRelease),
          support_(assignment, machine, jdk_),
          junit_(machine, jdk_, support_) {
        if (!machine.takes(Shortcut::JavaServer) || machine.memoryCapMb() < roomForServerMb) return;
        while (servers_.size() * jobsForEachServer < machine.jobs())
            servers_.emplace_back(machine, jdk_, support_, junit_);
    }

    std::string version() const override { return jdk_.version(); }

    void checkOptions(const Problem& /*problem*/) override {}

    std::string prepare(const Problem& problem, const Project& project) override {
        if (project.framework) return junit_.driverHash();
        return hasAdapter(project) ? support_.adapterOf(problem).filename().string()
                                   : support_.runnerHash();
    }

    std::vector<fs::path> harnessInputs(const Problem& problem, const Project& project) override {
        if (!hasAdapter(project)) return {};
        return {Assignment::bindingOf(problem, Language::Java)};
    }

    Build build(const Problem& problem, const Project& handedIn,
                const Workspace& workspace) override {
        const Project project = withMainFile(problem, handedIn);
        const fs::path adapter = hasAdapter(project) ? support_.adapterOf(problem) : "";
        Build build{.built = project,
                    .spellsCalls = hasAdapter(project),
                    .duplicates = duplicateMainsIn(problem, handedIn)};
        if (project.framework) junit_.copyIn(*project.framework, workspace);
        const bool isCompiled = project.framework || project.isCalledByName
                                    ? compileWhatDoes(build, workspace)
                                    : !servers_.empty() && nextServer().compile(project, workspace);
        // A javac of its own has the last word on an error.
        if (!isCompiled) {
            build.built = project;
            build.omissions.clear();
            support_.copyIn(JavaSupport::compilerArchive, workspace);
            Build plain = compilePlainly(project, workspace);
            if (plain.passedLimit) plain = compilePlainly(project, workspace);
            append(plain.duplicates, duplicateMainsIn(problem, handedIn));
            if (!plain.obstacle.empty()) return plain;
        }
        support_.copyIn(JavaSupport::jar, workspace);
        support_.copyIn(JavaSupport::runnerArchive, workspace);
        for (const fs::path& file : filesUnder(adapter))
            workspace.copyIn(adapter / file, "support/adapter" / file);

        Policy policy;
        policy.role = Role::VirtualMachine;
        policy.directory = "scratch";
        policy.fileBytes = machine_.limits().outputKb * kibibyte;
        policy.command = jdk_.java(
            {format("-Xmx{}m", machine_.limits().memoryMb), "-Xmn32m", "-XX:MaxHeapFreeRatio=100",
             "-XX:-OmitStackTraceInFastThrow", "-XX:-DontCompileHugeMethods",
             "-XX:MaxJavaStackTraceDepth=64", "-Djava.io.tmpdir=.",
             format("-XX:SharedArchiveFile=../{}",
                    project.framework ? JunitSupport::archive : JavaSupport::runnerArchive),
             "-cp",
             format("../{}:{}", JavaSupport::jar,
                    project.framework ? JunitSupport::classPath(*project.framework, "../")
                                      : "../support/adapter"),
             "assay.Runner", "../classes", std::to_string(machine_.limits().stackMb),
             std::to_string(machine_.limits().outputKb),
             std::to_string(machine_.takes(Shortcut::JavaClassReuse) ? protocol::costlyLoad : 0)});
        if (const ProjectFile* file = mainFileOf(problem, handedIn)) {
            policy.command.insert(policy.command.begin() + 1,
                                  "-Dassay.main=" + fs::path(file->path).stem().string());
            policy.fileBytes = std::max<std::uint64_t>(policy.fileBytes, protocol::valueLimit);
        }
        policy.command.insert(policy.command.begin() + 1,
                              format("-Dassay.fileBytes={}", policy.fileBytes));
        // Up to Java 17, a method that is often called by reflection gets a class of its own.
        if (project.isCalledByName)
            policy.command.insert(policy.command.begin() + 1,
                                  "-Dsun.reflect.inflationThreshold=1000");
        if (project.framework) {
            // JUnit runs a test that has a timeout on a thread of its own.
            policy.command.insert(
                policy.command.begin() + 1,
                {"-Dassay.suite=" + JunitSupport::sourcesOf(project),
                 format("-Xss{}m", std::min<std::int64_t>(machine_.limits().stackMb, 1024))});
        }
        build.runner = policy;
        return build;
    }

    std::vector<Diagnostic> findErrors(const Problem& problem, const Project& handedIn,
                                       const Workspace& workspace) override {
        const Project project = withMainFile(problem, handedIn);
        if (const auto said = servers_.empty() ? std::nullopt : nextServer().check(project))
            return parseDiagnostics(*said, project, everyError);
        if (project.framework) junit_.copyIn(*project.framework, workspace);
        support_.copyIn(JavaSupport::compilerArchive, workspace);
        const Finished compiled = stageAndCompile(project, workspace, Jdk::allErrors());
        if (compiled.succeeded()) return {};
        std::vector<Diagnostic> errors = parseDiagnostics(compiled.errors, project, everyError);
        if (errors.empty())
            errors.push_back({{}, explainFailure(compiled, project, workspace).obstacle});
        return errors;
    }

    void explain(const Problem& /*problem*/, const Build& build, const Workspace& /*workspace*/,
                 Evidence& evidence) const override {
        for (CheckOutcome& outcome : evidence.checks)
            addFolder(outcome.failure.location, build.built);
        if (build.built.framework || build.built.isCalledByName) {
            java::explainOmissions(build, evidence);
            std::ranges::for_each(evidence.diagnostics, explainClassName);
            return;
        }
        // The Java runner has found the lines itself. A missing member is missing on any input, so
        // its failure keeps only the message.
        for (CheckOutcome& outcome : evidence.checks) {
            Failure& failure = outcome.failure;
            if (failure.kind == FailureKind::Interface) failure = {failure.kind, failure.message};
        }
        const auto lacksTheSame = [&](const CheckOutcome& outcome) {
            return outcome.failure.kind == FailureKind::Interface &&
                   outcome.failure.message == evidence.checks[0].failure.message;
        };
        if (!evidence.checks.empty() && std::ranges::all_of(evidence.checks, lacksTheSame))
            evidence.obstacle = evidence.checks[0].failure.message;
    }

    void addForbiddenUses(const Problem& problem, const Build& build, const Workspace& workspace,
                          Evidence& evidence) const override {
        java::addForbiddenUses(machine_, jdk_, problem, build.built, workspace, evidence);
    }

    Build findWarnings(const Problem& problem, const Project& project,
                       const Workspace& workspace) override {
        support_.copyIn(JavaSupport::compilerArchive, workspace);
        return runJavac(withMainFile(problem, project), workspace,
                        {"-Xlint:all,-path,-serial,-options"});
    }

    Strings buildForDebugging(const Problem& problem, const Project& project,
                              const std::vector<RecordedCall>& calls,
                              const fs::path& folder) override {
        const Project built =
            project.framework || project.isCalledByName
                ? build(problem, project, *machine_.sandbox().newWorkspace()).built
                : withMainFile(problem, project);
        return java::buildDebugProgram(machine_, jdk_, support_, junit_, problem, built, calls,
                                       folder);
    }

private:
    CompileServer& nextServer() { return servers_[turn_++ % servers_.size()]; }

    // All that javac says against the project. If that is nothing, the workspace has the classes.
    std::optional<std::string> tryCompiling(const Project& project, const Workspace& workspace) {
        if (auto said = servers_.empty() ? std::nullopt : nextServer().check(project, &workspace))
            return said;
        if (!fs::exists(workspace.path() / JavaSupport::compilerArchive))
            support_.copyIn(JavaSupport::compilerArchive, workspace);
        fs::remove_all(workspace.scratch() / "classes");
        const Finished compiled = stageAndCompile(project, workspace, Jdk::allErrors());
        if (compiled.status != 1 && !compiled.succeeded()) return std::nullopt;
        if (!compiled.succeeded()) return "refused\n" + compiled.errors;
        fs::create_directory(workspace.scratch() / "classes");
        workspace.keep("classes");
        return "";
    }

    // javac finds some kinds of error only once the others are gone.
    bool compileWhatDoes(Build& build, const Workspace& workspace) {
        constexpr int mostRounds = 24;
        for (int round = 0; round < mostRounds; ++round) {
            const auto said = tryCompiling(build.built, workspace);
            if (said == "") {
                fs::create_directory(workspace.path() / "classes");
                return true;
            }
            if (!said) return false;
            if (round == 0) append(build.duplicates, duplicateClassesIn(*said, build.built));
            if (!java::pruneErrors(*said, build)) return false;
        }
        return false;
    }

    Finished stageAndCompile(const Project& project, const Workspace& workspace,
                             Strings arguments) const {
        for (const ProjectFile& file : project.files) {
            if (!JavaSupport::isCompiled(file, project)) continue;
            workspace.write(stagedPath(file), file.text);
            arguments.push_back(stagedPath(file));
        }
        Finished compiled = runCompiler(workspace, arguments, JunitSupport::classPathOf(project));
        // The staged sources may include the reference's files and hidden tests, so they are
        // removed.
        for (const char* staged : {"project", "harness"}) fs::remove_all(workspace.path() / staged);
        return compiled;
    }

    Build runJavac(const Project& project, const Workspace& workspace, Strings arguments) const {
        const Finished compiled = stageAndCompile(project, workspace, std::move(arguments));
        if (compiled.succeeded()) return {"", parseWarnings(compiled.errors, project)};
        return explainFailure(compiled, project, workspace);
    }

    Build explainFailure(const Finished& compiled, const Project& project,
                         const Workspace& workspace) const {
        Build failed = explainFailedCompile(
            compiled, nameOfAnswer(project), project, workspace, machine_.limits(), [&] {
                workspace.write("support/Trial.java", "class Trial {}\n");
                return runCompiler(workspace, {"support/Trial.java"}, "support/nothing")
                    .succeeded();
            });
        for (Diagnostic& error : failed.diagnostics) explainClassName(error);
        failed.duplicates = duplicateClassesIn(compiled.errors, project);
        return failed;
    }

    Build compilePlainly(const Project& project, const Workspace& workspace) const {
        if (Build failed = runJavac(project, workspace, {}); !failed.obstacle.empty())
            return failed;
        fs::create_directory(workspace.scratch() / "classes");  // An empty file makes none.
        workspace.keep("classes");
        return {};
    }

    Finished runCompiler(const Workspace& workspace, Strings files,
                         const std::string& classPath) const {
        append(files, {"-cp", classPath, "-d", "scratch/classes"});
        Policy policy;
        policy.role = Role::Compiler;
        policy.command =
            jdk_.javac({format("-Xmx{}m", machine_.limits().compileMemoryMb / 2), "-Xss16m",
                        format("-XX:SharedArchiveFile={}", JavaSupport::compilerArchive)},
                       files);
        return machine_.runConfined(workspace, policy);
    }

    const Machine& machine_;
    Jdk jdk_;
    JavaSupport support_;
    JunitSupport junit_;
    std::deque<CompileServer> servers_;
    std::atomic<std::size_t> turn_ = 0;
};

}  // namespace

std::unique_ptr<Toolkit> makeJavaToolkit(const Assignment& assignment, const Machine& machine) {
    return std::make_unique<JavaToolkit>(assignment, machine);
}

}  // namespace assay
