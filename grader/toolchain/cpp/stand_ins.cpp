#include "toolchain/cpp/stand_ins.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay::cpp {

void buildStandIns(const Strings& missing, const Tools& tools, const Workspace& workspace) {
    if (missing.empty()) return;
    std::string source = ".section .note.GNU-stack,\"\"\n.bss\n.balign 65536\n";
    const auto define = [&](const std::string& symbol, int size) {
        source += format(".globl {0}\n.type {0}, %object\n.size {0}, {1}\n{0}: .zero {1}\n", symbol,
                         size);
    };
    define("assay_missing_begin", 4096);
    for (const std::string& symbol : missing) define(symbol, 4096);
    source += ".balign 65536\n";
    define("assay_missing_end", 1);
    workspace.write("support/missing.s", source);
    const Finished finished =
        tools.machine.runNativeTool(workspace, {tools.compiler.path(), "-shared", "-nostdlib",
                                                "support/missing.s", "-o", "scratch/missing.so"});
    if (!finished.succeeded())
        throw GraderError("the assembler does not work: " + shorten(finished.errors, 400));
    workspace.copyIn(workspace.scratch() / "missing.so", "support/missing.so");
    fs::remove(workspace.scratch() / "missing.so");
}

}  // namespace assay::cpp
