#include "toolchain/java/debugging.hpp"

#include "assignment/programs.hpp"
#include "util/format.hpp"

namespace assay::java {

Strings buildDebugProgram(const Machine& machine, const Jdk& jdk, const JavaSupport& support,
                          const Problem& problem, const Project& project,
                          const std::vector<RecordedCall>& calls, const fs::path& folder) {
    std::string program =
        "public class FailingCall {\n    public static void main(String[] arguments) throws "
        "Exception {\n"
        "        assay.Replay.run(\n";
    program +=
        format("            \"{}\"",
               replaceAll(replaceAll((folder / "classes").string(), "\\", "\\\\"), "\"", "\\\""));
    Strings lines;
    for (const RecordedCall& call : calls) lines.push_back(call.function + " " + call.argumentsHex);
    writeFile(folder / "classes/calls.txt", join(lines, "\n") + "\n");
    writeFile(folder / "FailingCall.java", program + ");\n    }\n}\n");
    copyFile(support.pathOf(JavaSupport::jar), folder / "runner.jar");
    Strings files = {"-cp", folder / "runner.jar", "-d", folder / "classes",
                     folder / "FailingCall.java"};
    if (const auto run = recordedRun(calls)) {
        for (const auto& [path, content] : run->files) writeFile(folder / path, content);
    } else {
        files.push_back(Assignment::bindingOf(problem, Language::Java));
    }
    for (const ProjectFile& file : project.files) {
        if (!JavaSupport::isCompiled(file)) continue;
        writeFile(folder / file.path, file.text);
        files.push_back(folder / file.path);
    }
    machine.runTool(jdk.javac({}, files), "the program does not build");
    const fs::path shown = fs::proximate(folder);
    return {"jdb",
            "-sourcepath",
            shown,
            "-classpath",
            format("{0}/classes:{0}/runner.jar", shown.string()),
            "FailingCall"};
}

}  // namespace assay::java
