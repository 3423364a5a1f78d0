#include "toolchain/cpp/warnings.hpp"

#include "toolchain/cpp/layout.hpp"
#include "toolchain/cpp/unit_compiler.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::cpp {

Project withSourceForEachHeader(Project project, const Deliverable& asked) {
    Strings reached;
    for (const ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Student || file.use != Use::Compiled) continue;
        for (const ProjectFile* one : reachedFrom(file, project)) addOnce(reached, one->path);
    }
    for (const ProjectFile& file : std::vector(project.files)) {
        const bool standsAlone = isOneOf(fs::path(file.path).extension().string(), {".h", ".hpp"});
        if (file.owner != FileOwner::Student || !standsAlone || !asked.lists(file.path) ||
            has(reached, file.path))
            continue;
        project.files.push_back(
            {format("{}.{}", file.path, rowOf(project.language).sourceEndings[0]),
             format("#include \"{}\"\n", fs::path(file.path).filename().string())});
    }
    return project;
}

Build findWarnings(const Tools& tools, const Problem& problem, const Project& project,
                   const Workspace& workspace) {
    const Deliverable& asked = *problem.deliverableIn(project.language);
    const Project whole = withSourceForEachHeader(project, asked);
    const UnitCompiler compiler(tools, problem, whole, workspace);
    std::string said;
    for (const ProjectFile& unit : whole.files) {
        // A template's warnings come only where a harness uses it.
        const bool usesTemplates = unit.owner == FileOwner::Harness &&
                                   project.headerLanguage != Language::C &&
                                   dependsOnStudent(unit, project, asked);
        if (unit.use != Use::Compiled || (unit.owner != FileOwner::Student && !usesTemplates))
            continue;
        Strings command = {
            "-S", "-o", "scratch/unit.s",
            tools.compiler.isClang() ? "-fno-caret-diagnostics" : "-fno-diagnostics-show-caret"};
        append(command, problem.compile.warnings.empty() ? Strings{"-Wall", "-Wextra"}
                                                         : problem.compile.warnings);
        const Finished finished = compiler.runPlainly(unit, command);
        if (!finished.succeeded() && !usesTemplates) {
            if (findBy(project.files, &ProjectFile::path, unit.path) != nullptr)
                return compiler.explain(finished, unit.path);
            // A stray header that only a glob lists is no part of the program.
            const std::string header = unit.path.substr(0, unit.path.rfind('.'));
            if (has(asked.files, header)) return compiler.explain(finished, header);
        }
        said += finished.errors;
    }
    return {"", parseWarnings(said, project)};
}

}  // namespace assay::cpp
