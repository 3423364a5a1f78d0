#include "toolchain/cpp/whole_program.hpp"

#include "assay/protocol.hpp"
#include "source/lexer.hpp"
#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {

void fitRunnerToProgram(const Problem& problem, const Workspace& workspace, Build& build) {
    static const Pattern voidMain(R"(\bvoid\s+main\s*\()");
    // Standard input and output are files. Each run lowers this to its own limit.
    build.runner.fileBytes = std::max<std::uint64_t>(build.runner.fileBytes, protocol::valueLimit);
    const ProjectFile* file = mainFileOf(problem, build.built);
    if (!build.obstacle.empty()) return;
    if (file != nullptr && voidMain.search(lexSource(file->text).code))
        build.runner.environment.emplace_back("ASSAY_VOID_MAIN=1");
    Strings& environment = build.runner.environment;
    environment.push_back("ASSAY_PROGRAM_NAME=" + launchOf(problem, build.built));
    if (build.built.sanitizer != Sanitizer::None) return;
    // The runner is the same, and has the sanitizer's heap and its versions of library functions.
    workspace.write("support/unchecked", "interceptor_name:*\n");
    for (std::string& setting : environment) {
        if (setting.starts_with("ASAN_OPTIONS="))
            setting +=
                ":poison_heap=0:malloc_fill_byte=0:max_malloc_fill_size=67108864:"
                "suppressions=../support/unchecked:replace_str=0:replace_intrin=0:"
                "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";
    }
    environment.emplace_back("ASSAY_CLEAR_STACK=1");
}

Strings buildRunForDebugging(const Tools& tools, const Problem& problem, const Project& project,
                             const program_run::Input& run, const fs::path& folder) {
    // Without what does not compile, and with the helpers that it needs.
    const Project built = buildLibrary(tools, problem, withMainFile(problem, project),
                                       *tools.machine.sandbox().newWorkspace())
                              .built;
    for (const auto& [path, text] : stagedFiles(built)) writeFile(folder / path, text);
    for (const auto& [path, content] : run.files) writeFile(folder / path, content);
    writeFile(folder / "failing_run.in", run.input);

    const std::string sanitizers = "-fsanitize=address,undefined";
    Strings link = {
        tools.compiler.path(), "-o", "failing_run", sanitizers,
        "-Wl,--gc-sections,--allow-multiple-definition,--unresolved-symbols=ignore-all"};
    fs::create_directories(folder / "objects");
    for (const ProjectFile& file : built.files) {
        if (file.use != Use::Compiled || file.owner == FileOwner::Harness) continue;
        link.push_back(format("objects/{}.o", link.size()));
        Strings command = {tools.compiler.path(), "-c", "-o", link.back(), sanitizers};
        append(
            command,
            split("-g -O0 -w -D_GLIBCXX_ASSERTIONS -ffunction-sections -fno-sanitize-recover=all",
                  " "));
        append(command, fillingFlags(tools.compiler, Sanitizer::Address));
        append(command, dialectFlags(tools.compiler, problem.compile, file.path));
        append(command, includeFlags(built, stagedPath(file)));
        append(command, Compiler::languageFlags(file.path));
        command.push_back(stagedPath(file));
        tools.machine.runTool(command, "the program does not build", folder);
    }
    append(link, libraryFlags(problem.compile));
    tools.machine.runTool(link, "the program does not build", folder);
    fs::remove_all(folder / "objects");

    // gdb hands this line to a shell.
    std::string start = "run";
    for (const std::string& argument : run.args)
        start += " '" + replaceAll(argument, "'", "'\\''") + "'";
    return {"gdb",        "--cd", fs::proximate(folder),       "-ex",
            "break main", "-ex",  start + " < failing_run.in", "./failing_run"};
}

}  // namespace assay::cpp
