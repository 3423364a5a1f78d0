#include "toolchain/cpp/debugging.hpp"

#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/framework_build.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::cpp {

Strings buildDebugProgram(const Tools& tools, const Problem& problem, const Project& project,
                          const std::vector<RecordedCall>& calls, const fs::path& folder) {
    // Without what does not compile, and with the helpers that it needs.
    Project built =
        buildLibrary(tools, problem, project, *tools.machine.sandbox().newWorkspace()).built;
    // A suite's main is renamed like the student's, and cannot be called.
    for (ProjectFile& file : built.files) {
        if (built.framework)
            file.text = file.text.substr(0, file.text.find("extern \"C\" int assay_bound_main"));
    }
    for (const auto& [path, text] : stagedFiles(built)) writeFile(folder / path, text);

    // The student's own main, if any, is renamed; the program is otherwise built as they would.
    fs::path binding = Assignment::bindingOf(problem, project.language);
    if (const fs::path wrapper = binding.parent_path() / Assignment::generatedBinding;
        fs::exists(folder / "harness" / wrapper))
        binding = wrapper;
    std::string program = built.framework ? "extern \"C\" void assayRunTest(const char* name);\n"
                                          : format("#include \"harness/{}\"\n", binding.string());
    program += "\n#undef main\nint main() {\n";
    for (const RecordedCall& call : calls) {
        program += built.framework
                       ? format("    assayRunTest(R\"name({})name\");\n", call.statement)
                       : format("    {{ {}; }}\n", call.statement);
    }
    writeFile(folder / "failing_call.cpp", program + "}\n");
    const fs::path framework = tools.support.filesFor(problem, project).framework;

    const Strings common = split(
        "-g -O0 -w -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS -DASSAY_DEBUG "
        "-fno-sanitize-recover=all "
        "-Dmain=studentMain -ffunction-sections",
        " ");
    Strings link = {
        tools.compiler.path(), "-o", "failing_call", "-fsanitize=address,undefined",
        "-Wl,--gc-sections,--allow-multiple-definition,--unresolved-symbols=ignore-all"};
    const auto compile = [&](const std::string& source, const std::string& like, Strings command) {
        link.push_back(format("objects/{}.o", link.size()));
        command.insert(command.begin(), {tools.compiler.path(), "-c", "-o", link.back()});
        append(command, common);
        append(command, fillingFlags(tools.compiler, Sanitizer::Address));
        if (built.framework) append(command, {"-isystem", framework / "include"});
        append(command, {"-iquote", fs::path("harness") / Assignment::checksFolder});
        append(command, dialectFlags(tools.compiler, problem.compile, like));
        append(command, includeFlags(built, like));
        append(command, Compiler::languageFlags(source));
        command.push_back(source);
        tools.machine.runTool(command, "the program does not build", folder);
    };
    fs::create_directories(folder / "objects");
    compile("failing_call.cpp", binding,
            {"-I" + installation::library("include").string(), "-fpermissive"});
    for (const ProjectFile& file : built.files) {
        if (file.use == Use::Compiled && (built.framework || file.owner != FileOwner::Harness))
            compile(stagedPath(file), stagedPath(file), {});
    }
    if (built.framework) {
        copyFile(framework / frameworkLibrary, folder / frameworkLibrary);
        append(link, {frameworkLibrary, "-Wl,-rpath,$ORIGIN"});
        if (!built.framework->archive.empty()) link.push_back(framework / built.framework->archive);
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
