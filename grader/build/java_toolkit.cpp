#include "build/diagnostics.hpp"
#include "build/installation.hpp"
#include "build/toolkit.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/parallel.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// The newest class files that the oldest supported ASM reads.
constexpr int newestRelease = 17;

// Short runs start sooner with the simple compiler and collector. Nothing of the JVM's own may
// reach standard output, where the replies go.
Strings machineFlags() {
    return split(
        "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "
        "-XX:-UsePerfData "
        "-XX:+DisableAttachMechanism -XX:-UseContainerSupport -XX:ActiveProcessorCount=1 "
        "-Xlog:disable "
        "-XX:+DisplayVMOutputToStderr -XX:+SuppressFatalErrorMessage -Xshare:auto "
        "-Dfile.encoding=UTF-8 "
        "-Duser.language=en -Duser.timezone=UTC",
        " ");
}

class JavaToolkit : public Toolkit {
public:
    explicit JavaToolkit(const Workshop& workshop) : workshop_(workshop) {
        const auto javac = findProgram("javac");
        if (!javac) {
            throw GraderError(
                "there is Java to grade, but no JDK; install one (sudo apt install "
                "default-jdk-headless)");
        }
        bin_ = fs::canonical(*javac).parent_path();
        const Match version = Pattern(R"re(JAVA_VERSION="((\d+)[^"]*)")re")
                                  .search(readIfPresent(bin_ / "../release").value_or(""));
        if (!version || version.number(2) < 11) {
            throw GraderError(bin_.string() +
                              " is not a JDK of version 11 or later; install default-jdk-headless");
        }
        version_ = "javac " + version[1];
        release_ = std::to_string(std::min(version.number(2), newestRelease));
        runnerFolder_ = installation::library("runner/java");
        identity_ =
            Hasher()
                .add({bin_, identityOf(bin_ / "../lib/modules"), hashOfFolder(runnerFolder_)})
                .hex();
    }

    std::string version() const override { return version_; }

    std::string fingerprint(const Problem& problem) const override {
        return identity_ + hashOfFiles(workshop_.assignment.root(),
                                       {workshop_.assignment.bindingOf(problem, Language::Java)});
    }

    Build build(const Problem& problem, const Answer& answer, const Workspace& workspace) override {
        const fs::path& adapter = adapters_.get(problem.id, [&] { return buildAdapter(problem); });
        const fs::path runner = buildRunner();
        const bool archived =
            fs::exists(runner / "javac.jsa") && workshop_.shortcuts == Shortcuts::Taken;
        if (archived) workspace.bring(runner / "javac.jsa", "support/javac.jsa");
        Strings names;
        for (const SourceFile& file : answer.files) {
            workspace.write(file.name, file.text);
            names.push_back(file.name);
        }
        const Finished compiled = compileConfined(workspace, names);
        if (!compiled.succeeded()) {
            return explainFailedCompile(compiled, answer, workspace, workshop_.limits, [&] {
                workspace.write("support/Trial.java", "class Trial {}\n");
                return compileConfined(workspace, {"support/Trial.java"}).succeeded();
            });
        }
        fs::create_directory(workspace.scratch() / "classes");  // An empty file makes none.
        workspace.keep("classes");
        workspace.bring(runner / "runner.jar", "support/runner.jar");
        for (const fs::path& file : filesUnder(adapter))
            workspace.bring(adapter / file, "support/adapter" / file);

        Policy policy;
        policy.role = Role::VirtualMachine;
        policy.directory = "scratch";
        policy.fileBytes = workshop_.limits.outputKb * kibibyte;
        policy.command = java({format("-Xmx{}m", workshop_.limits.memoryMb), "-Xmn32m",
                               "-XX:-OmitStackTraceInFastThrow", "-XX:MaxJavaStackTraceDepth=64",
                               "-cp", "../support/runner.jar:../support/adapter", "assay.Runner",
                               "../classes", std::to_string(workshop_.limits.stackMb),
                               std::to_string(workshop_.limits.outputKb),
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
        std::string program =
            "public class FailingCall {\n    public static void main(String[] arguments) throws "
            "Exception {\n"
            "        assay.Replay.run(\n";
        program += format(
            "            \"{}\"",
            replaceAll(replaceAll((folder / "classes").string(), "\\", "\\\\"), "\"", "\\\""));
        Strings lines;
        for (const RecordedCall& call : calls)
            lines.push_back(call.function + " " + call.argumentsHex);
        writeFile(folder / "classes/calls.txt", join(lines, "\n") + "\n");
        writeFile(folder / "FailingCall.java", program + ");\n    }\n}\n");
        copyFile(buildRunner() / "runner.jar", folder / "runner.jar");
        Strings files = {"-cp",
                         folder / "runner.jar",
                         "-d",
                         folder / "classes",
                         folder / "FailingCall.java",
                         workshop_.assignment.bindingOf(problem, Language::Java)};
        for (const SourceFile& file : answer.files) {
            writeFile(folder / file.name, file.text);
            files.push_back(folder / file.name);
        }
        workshop_.runTool(javac({}, files), "the program does not build");
        const fs::path shown = fs::proximate(folder);
        return {"jdb",
                "-sourcepath",
                shown,
                "-classpath",
                format("{0}/classes:{0}/runner.jar", shown.string()),
                "FailingCall"};
    }

private:
    Strings java(const Strings& arguments) const {
        Strings command = {bin_ / "java"};
        append(command, machineFlags());
        append(command, arguments);
        return command;
    }

    Strings javac(Strings machine, const Strings& arguments) const {
        // Plain string concatenation needs no bootstrap, and its work can be counted.
        append(machine, {"-m", "jdk.compiler/com.sun.tools.javac.Main", "-source", release_,
                         "-target", release_, "-g", "-encoding", "UTF-8", "-proc:none", "-nowarn",
                         "-Xmaxerrs", "5", "-XDstringConcat=inline"});
        append(machine, arguments);
        return java(machine);
    }

    Finished compileConfined(const Workspace& workspace, Strings files) const {
        append(files, {"-cp", "support/nothing", "-d", "scratch/classes"});
        Policy policy;
        policy.role = Role::Compiler;
        policy.command = javac({format("-Xmx{}m", workshop_.limits.compileMemoryMb / 2), "-Xss16m",
                                "-XX:SharedArchiveFile=support/javac.jsa"},
                               files);
        return workshop_.runConfined(workspace, policy);
    }

    // One jar with the runner and ASM, and an archive of javac's classes that halves its start-up.
    fs::path buildRunner() const {
        return workshop_.cache.obtain("java-runner", {identity_}, [&](const fs::path& folder) {
            const fs::path classes = folder / "classes";
            Strings arguments = {"-cp", classes, "-d", classes};
            fs::create_directory(classes);
            for (const fs::path& file : filesUnder(runnerFolder_)) {
                if (file.extension() == ".java") arguments.push_back(runnerFolder_ / file);
                if (file.extension() != ".jar") continue;
                const Finished unpacked =
                    runTrusted(installation::jail(), classes,
                               {bin_ / "jar", "xf", runnerFolder_ / file, "org"});
                if (!unpacked.succeeded())
                    throw GraderError("cannot unpack " + file.string() + ": " + unpacked.errors);
            }
            workshop_.runTool(
                javac({"-XX:ArchiveClassesAtExit=" + (folder / "javac.jsa").string()}, arguments),
                "the Java runner does not compile");
            workshop_.runTool({bin_ / "jar", "c0f", folder / "runner.jar", "-C", classes, "."},
                              "the Java runner could not be packed");
            fs::remove_all(classes);
        });
    }

    fs::path buildAdapter(const Problem& problem) const {
        const fs::path source = workshop_.assignment.bindingOf(problem, Language::Java);
        const fs::path runner = buildRunner();
        return workshop_.cache.obtain(
            "java-adapter", {fingerprint(problem)}, [&](const fs::path& folder) {
                workshop_.runTool(
                    javac({"-XX:SharedArchiveFile=" + (runner / "javac.jsa").string()},
                          {"-cp", runner / "runner.jar", "-d", folder, source}),
                    source.string() + " does not compile");
            });
    }

    const Workshop& workshop_;
    fs::path bin_;
    fs::path runnerFolder_;
    std::string version_;
    std::string release_;
    std::string identity_;
    OnceMap<fs::path> adapters_;
};

}  // namespace

std::unique_ptr<Toolkit> makeJavaToolkit(const Workshop& workshop) {
    return std::make_unique<JavaToolkit>(workshop);
}

}  // namespace assay
