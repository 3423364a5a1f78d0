#include "toolchain/java/debugging.hpp"

#include "assay/wire.hpp"
#include "assignment/programs.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"

namespace assay::java {
namespace {

std::string javaLiteral(const std::string& text) {
    return "\"" +
           replaceAll(replaceAll(replaceAll(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") + "\"";
}

std::string replayingProgram(const Project& project, const fs::path& classes) {
    std::string program =
        "public class FailingCall {\n"
        "    public static void main(String[] arguments) throws Exception {\n";
    if (project.framework) {
        program += format("        System.setProperty(\"assay.suite\", {});\n",
                          javaLiteral(JunitSupport::sourcesOf(project)));
        program += "        System.setProperty(\"assay.replay\", \"true\");\n";
    }
    return program + format("        assay.Replay.run({});\n    }}\n}}\n", javaLiteral(classes));
}

std::string lineOfCall(const RecordedCall& call, const Project& project) {
    if (!project.framework) return call.function + " " + call.argumentsHex;
    wire::Writer test;
    test.text(call.statement);
    return call.function + " " + toHex(test.bytes);
}

}  // namespace

Strings buildDebugProgram(const Machine& machine, const Jdk& jdk, const JavaSupport& support,
                          const JunitSupport& junit, const Problem& problem, const Project& project,
                          const std::vector<RecordedCall>& calls, const fs::path& folder) {
    Strings lines;
    for (const RecordedCall& call : calls) lines.push_back(lineOfCall(call, project));
    writeFile(folder / "classes/calls.txt", join(lines, "\n") + "\n");
    writeFile(folder / "FailingCall.java", replayingProgram(project, folder / "classes"));
    copyFile(support.pathOf(JavaSupport::jar), folder / "runner.jar");
    if (project.framework)
        copyFolder(junit.folderOf(*project.framework) / "support", folder / "support");
    const auto jarsIn = [&](const fs::path& place) {
        return (place / "runner.jar").string() +
               (project.framework ? ":" + JunitSupport::classPath(*project.framework, place / "")
                                  : "");
    };
    Strings files = {"-cp", jarsIn(folder), "-d", folder / "classes", folder / "FailingCall.java"};
    if (const auto run = recordedRun(calls)) {
        for (const auto& [path, content] : run->files) writeFile(folder / path, content);
    } else if (!project.framework && !project.isCalledByName) {
        files.push_back(Assignment::bindingOf(problem, Language::Java));
    }
    for (const ProjectFile& file : project.files) {
        if (!JavaSupport::isCompiled(file, project)) continue;
        writeFile(folder / file.path, file.text);
        files.push_back(folder / file.path);
    }
    machine.runTool(jdk.javac({}, files), "the program does not build");
    const fs::path shown = fs::proximate(folder);
    return {"jdb",
            "-sourcepath",
            shown,
            "-classpath",
            format("{}/classes:{}", shown.string(), jarsIn(shown)),
            "FailingCall"};
}

}  // namespace assay::java
