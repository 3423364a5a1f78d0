#include <atomic>
#include <deque>

#include "toolchain/diagnostics.hpp"
#include "toolchain/java/compile_server.hpp"
#include "toolchain/java/debugging.hpp"
#include "toolchain/toolkit.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Compiling is about a quarter of the work.
constexpr unsigned jobsForEachServer = 4;
// On a smaller machine, a server would take memory that the runner may need.
constexpr std::int64_t roomForServerMb = 2048;

class JavaToolkit : public Toolkit {
public:
    explicit JavaToolkit(const Workshop& workshop)
        : workshop_(workshop), jdk_(workshop.assignment.javaRelease()), support_(workshop, jdk_) {
        if (workshop.shortcuts != Shortcuts::Taken || workshop.memoryCapMb < roomForServerMb)
            return;
        while (servers_.size() * jobsForEachServer < workshop.jobs)
            servers_.emplace_back(workshop, jdk_, support_);
    }

    std::string version() const override { return jdk_.version(); }

    std::string fingerprint(const Problem& problem) override { return support_.hashFor(problem); }

    std::vector<fs::path> bindingFiles(const Problem& problem) override {
        return {workshop_.assignment.bindingOf(problem, Language::Java)};
    }

    void prepare(const Problem& problem) override { support_.adapterOf(problem); }

    Build build(const Problem& problem, const Answer& answer, const Workspace& workspace) override {
        const fs::path& adapter = support_.adapterOf(problem);
        const bool served =
            !servers_.empty() && servers_[turn_++ % servers_.size()].compile(answer, workspace);
        // A javac of its own has the last word on an error.
        if (!served) {
            support_.copyIn(JavaSupport::compilerArchive, workspace);
            Build plain = compilePlainly(answer, workspace);
            if (plain.passedLimit) plain = compilePlainly(answer, workspace);
            if (!plain.obstacle.empty()) return plain;
        }
        support_.copyIn(JavaSupport::jar, workspace);
        support_.copyIn(JavaSupport::runnerArchive, workspace);
        for (const fs::path& file : filesUnder(adapter))
            workspace.copyIn(adapter / file, "support/adapter" / file);

        Policy policy;
        policy.role = Role::VirtualMachine;
        policy.directory = "scratch";
        policy.fileBytes = workshop_.limits.outputKb * kibibyte;
        policy.command = jdk_.java(
            {format("-Xmx{}m", workshop_.limits.memoryMb), "-Xmn32m",
             "-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=64",
             format("-XX:SharedArchiveFile=../{}", JavaSupport::runnerArchive), "-cp",
             format("../{}:../support/adapter", JavaSupport::jar), "assay.Runner", "../classes",
             std::to_string(workshop_.limits.stackMb), std::to_string(workshop_.limits.outputKb),
             workshop_.shortcuts == Shortcuts::Taken ? "reuse" : "reload"});
        return {"", {}, policy};
    }

    void locate(std::vector<CheckOutcome>& /*outcomes*/, const Answer& /*answer*/,
                const Workspace& /*workspace*/) const override {
        // The Java runner reads the file and line from the stack trace itself.
    }

    Strings buildForDebugging(const Problem& problem, const Answer& answer,
                              const std::vector<RecordedCall>& calls,
                              const fs::path& folder) override {
        return java::buildDebugProgram(workshop_, jdk_, support_, problem, answer, calls, folder);
    }

private:
    Build compilePlainly(const Answer& answer, const Workspace& workspace) const {
        Strings names;
        for (const SourceFile& file : answer.files) {
            workspace.write(file.name, file.text);
            names.push_back(file.name);
        }
        const Finished compiled = runCompiler(workspace, names);
        if (!compiled.succeeded()) {
            return explainFailedCompile(compiled, answer, workspace, workshop_.limits, [&] {
                workspace.write("support/Trial.java", "class Trial {}\n");
                return runCompiler(workspace, {"support/Trial.java"}).succeeded();
            });
        }
        fs::create_directory(workspace.scratch() / "classes");  // An empty file makes none.
        workspace.keep("classes");
        return {};
    }

    Finished runCompiler(const Workspace& workspace, Strings files) const {
        append(files, {"-cp", "support/nothing", "-d", "scratch/classes"});
        Policy policy;
        policy.role = Role::Compiler;
        policy.command =
            jdk_.javac({format("-Xmx{}m", workshop_.limits.compileMemoryMb / 2), "-Xss16m",
                        format("-XX:SharedArchiveFile={}", JavaSupport::compilerArchive)},
                       files);
        return workshop_.runConfined(workspace, policy);
    }

    const Workshop& workshop_;
    Jdk jdk_;
    JavaSupport support_;
    std::deque<CompileServer> servers_;
    std::atomic<std::size_t> turn_ = 0;
};

}  // namespace

std::unique_ptr<Toolkit> makeJavaToolkit(const Workshop& workshop) {
    return std::make_unique<JavaToolkit>(workshop);
}

}  // namespace assay
