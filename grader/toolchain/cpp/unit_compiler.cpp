#include "toolchain/cpp/unit_compiler.hpp"

#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay::cpp {

UnitCompiler::UnitCompiler(const Tools& tools, const Problem& problem, const Project& project,
                           const Workspace& workspace)
    : tools_(tools), problem_(problem), project_(project), workspace_(workspace) {
    stage();
    workspace.copyIn(tools.support.inlineSteps(), "support/inline_steps.s");
    if (project.form == Form::SingleFile) return;
    const fs::path sdk = installation::library("include");
    for (const fs::path& file : filesUnder(sdk))
        workspace.copyIn(sdk / file, "support/include" / file);
}

void UnitCompiler::stage() const {
    for (const auto& [path, text] : stagedFiles(project_)) workspace_.write(path, text);
}

Strings UnitCompiler::sourceArguments(const ProjectFile& unit) const {
    Strings flags = dialectFlags(tools_.compiler, problem_.compile, unit.path);
    if (unit.owner == FileOwner::Harness) {
        // Ahead of the project's folders, so that no file of a student's takes the place of ours.
        append(flags, {"-DASSAY_RUNNER", "-iquote", "support/include", "-iquote",
                       fs::path("harness") / Assignment::checksFolder});
        if (project_.language == Language::C && !tools_.compiler.isClang())
            flags.emplace_back("-fpermissive");
    }
    append(flags, includeFlags(project_, stagedPath(unit)));
    append(flags, Compiler::languageFlags(unit.path));
    append(flags, {stagedPath(unit), "-x", "none"});
    return flags;
}

Strings UnitCompiler::arguments(const ProjectFile& unit, Way way) const {
    Strings flags = {"-pipe"};
    append(flags, studentFlags(tools_.compiler));
    if (unit.owner == FileOwner::Harness)
        flags.emplace_back(tools_.compiler.isClang() ? "-ferror-limit=200" : "-fmax-errors=200");
    if (way == Way::Quick) append(flags, inliningFlags(tools_.compiler, "support/inline_steps.s"));
    const Strings headers =
        way == Way::AsWritten ? Strings() : tools_.commonHeaders.of(unit, project_);
    if (!headers.empty()) {
        Strings shared = dialectFlags(tools_.compiler, problem_.compile, unit.path);
        append(shared, studentFlags(tools_.compiler));
        const fs::path folder = "support/for-" + sha256(stagedPath(unit)).substr(0, 12);
        if (const auto ready = way == Way::Quick ? tools_.commonHeaders.precompiled(headers, shared)
                                                 : std::nullopt) {
            for (const char* ending : {"", ".gch"}) {
                const std::string name = std::string(Compiler::precompiledName) + ending;
                fs::remove(workspace_.path() / folder / name);
                workspace_.copyIn(*ready / name, folder / name);
            }
            append(flags, {"-include", folder / Compiler::precompiledName});
        }
        workspace_.write(folder / "first.hpp", CommonHeaders::textOf(headers));
        append(flags, {"-include", folder / "first.hpp"});
    }
    append(flags, sourceArguments(unit));
    return flags;
}

Way UnitCompiler::wayAfter(const Finished& quick) {
    overran_ = quick.overrun != Overrun::None;
    return parseDiagnostics(quick.errors, project_).empty() ? Way::Plain : Way::AsWritten;
}

Finished UnitCompiler::compile(const ProjectFile& unit, const std::string& object, Way first) {
    for (Way way = first;;) {
        Strings command = {tools_.compiler.path(), "-c", "-o", object};
        append(command, arguments(unit, way));
        Finished finished = tools_.machine.runNativeTool(workspace_, command);
        const bool overranTwice =
            way == Way::Plain && overran_ && finished.overrun != Overrun::None;
        if (finished.succeeded() || way == Way::AsWritten || overranTwice) return finished;
        way = way == Way::Quick ? wayAfter(finished) : Way::AsWritten;
    }
}

Build UnitCompiler::explain(const Finished& failed, const std::string& name) const {
    return explainFailedCompile(failed, name, project_, workspace_, tools_.machine.limits(), [&] {
        workspace_.write("support/trial.cpp",
                         "#include <climits>\n#include <cstdlib>\nint trial;\n");
        Strings command = {tools_.compiler.path(), "-shared", "support/trial.cpp", "-o",
                           "scratch/trial.so"};
        append(command, studentFlags(tools_.compiler));
        return tools_.machine.runNativeTool(workspace_, command).succeeded();
    });
}

}  // namespace assay::cpp
