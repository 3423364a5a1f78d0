#include "toolchain/cpp/debugging.hpp"

#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::cpp {

Strings buildDebugProgram(const Workshop& workshop, const Compiler& compiler,
                          const Problem& problem, const Answer& answer,
                          const std::vector<RecordedCall>& calls, const fs::path& folder) {
    // The student's own main, if any, is renamed; the program is otherwise built as they would.
    std::string program = "#include \"binding.hpp\"\n\n#undef main\nint main() {\n";
    for (const RecordedCall& call : calls) program += format("    {{ {}; }}\n", call.statement);
    writeFile(folder / "failing_call.cpp", program + "}\n");
    const fs::path binding = workshop.assignment.bindingOf(problem, Language::Cpp);
    copyFile(workshop.assignment.root() / binding, folder / "binding.hpp");
    Strings command = {compiler.path(), "-o", folder / "failing_call", folder / "failing_call.cpp"};
    append(command, split("-std=c++20 -g -O0 -w -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS "
                          "-DASSAY_DEBUG -Dmain=studentMain -ffunction-sections -Wl,--gc-sections",
                          " "));
    for (const fs::path& headers : {installation::library("include"), folder, binding.parent_path(),
                                    fs::path(Assignment::checksFolder)}) {
        command.push_back("-I" + headers.string());
    }
    std::vector<SourceFile> files = answer.files;
    for (const auto& [name, text] : workshop.assignment.given().provided)
        files.push_back({name, "", text, name.ends_with(".cpp")});
    for (const SourceFile& file : files) {
        writeFile(folder / file.name, file.text);
        if (file.compiled) command.push_back(folder / file.name);
    }
    workshop.runTool(command, "the program does not build");
    return {"gdb", "-ex", "break main", "-ex", "run", fs::proximate(folder / "failing_call")};
}

}  // namespace assay::cpp
