#include "toolchain/cpp/debugging.hpp"

#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::cpp {

Strings buildDebugProgram(const Tools& tools, const Problem& problem, const Project& project,
                          const std::vector<RecordedCall>& calls, const fs::path& folder) {
    // Without what does not compile, and with the helpers that it needs.
    const Project built =
        buildLibrary(tools, problem, project, *tools.machine.sandbox().newWorkspace()).built;
    for (const auto& [path, text] : stagedFiles(built)) writeFile(folder / path, text);

    // The student's own main, if any, is renamed; the program is otherwise built as they would.
    const fs::path binding = Assignment::bindingOf(problem, project.language);
    std::string program =
        format("#include \"harness/{}\"\n\n#undef main\nint main() {{\n", binding.string());
    for (const RecordedCall& call : calls) program += format("    {{ {}; }}\n", call.statement);
    writeFile(folder / "failing_call.cpp", program + "}\n");

    const Strings common = split(
        "-g -O0 -w -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS -DASSAY_DEBUG "
        "-Dmain=studentMain -ffunction-sections",
        " ");
    Strings link = {
        tools.compiler.path(), "-o", "failing_call", "-fsanitize=address,undefined",
        "-Wl,--gc-sections,--allow-multiple-definition,--unresolved-symbols=ignore-all"};
    const auto compile = [&](const std::string& source, const std::string& like, Strings command) {
        link.push_back(format("objects/{}.o", link.size()));
        command.insert(command.begin(), {tools.compiler.path(), "-c", "-o", link.back()});
        append(command, common);
        append(command, dialectFlags(tools.compiler, problem.compile, like));
        append(command, includeFlags(built, like));
        append(command, Compiler::languageFlags(source));
        command.push_back(source);
        tools.machine.runTool(command, "the program does not build", folder);
    };
    fs::create_directories(folder / "objects");
    compile("failing_call.cpp", binding,
            {"-I" + installation::library("include").string(), "-fpermissive", "-iquote",
             fs::path("harness") / Assignment::checksFolder});
    for (const ProjectFile& file : built.files) {
        if (file.use == Use::Compiled && file.owner != FileOwner::Harness)
            compile(stagedPath(file), stagedPath(file), {});
    }
    append(link, libraryFlags(problem.compile));
    tools.machine.runTool(link, "the program does not build", folder);
    fs::remove_all(folder / "objects");

    Strings command = {"gdb", "-ex", "break main",
                       "-ex", "run", fs::proximate(folder / "failing_call")};
    if (!tools.assignment.dataOf(problem).empty())
        command.insert(command.begin() + 1, {"-ex", "set cwd " + fs::proximate(folder).string()});
    return command;
}

}  // namespace assay::cpp
