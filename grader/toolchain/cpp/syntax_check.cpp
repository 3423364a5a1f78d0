#include "toolchain/cpp/syntax_check.hpp"

#include "toolchain/cpp/unit_compiler.hpp"
#include "toolchain/cpp/warnings.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/lists.hpp"

namespace assay::cpp {

std::vector<Diagnostic> checkSyntax(const Tools& tools, const Problem& problem,
                                    const Project& project, const Workspace& workspace) {
    const Project whole =
        withSourceForEachHeader(project, *problem.deliverableIn(project.language));
    const UnitCompiler compiler(tools, problem, whole, workspace);
    std::vector<Diagnostic> errors;
    for (const ProjectFile& unit : whole.files) {
        if (unit.use != Use::Compiled || unit.owner != FileOwner::Student) continue;
        const Finished finished = compiler.checkAll(
            unit, tools.machine.takesShortcuts() ? CompileMode::Quick : CompileMode::Plain);
        if (finished.succeeded()) continue;
        std::vector<Diagnostic> found = parseDiagnostics(finished.errors, whole, everyError);
        // This throws if the machine is to blame.
        if (found.empty())
            found = {{{unit.path, 0}, compiler.explain(finished, unit.path).obstacle}};
        // A header need not compile alone, unless the error is one of its own.
        if (findBy(project.files, &ProjectFile::path, unit.path) != nullptr ||
            found[0].location.line > 0)
            append(errors, found);
    }
    return errors;
}

}  // namespace assay::cpp
