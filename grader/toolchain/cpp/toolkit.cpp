#include "toolchain/toolkit.hpp"

#include "toolchain/cpp/clues.hpp"
#include "toolchain/cpp/debugging.hpp"
#include "toolchain/cpp/library_uses.hpp"
#include "toolchain/cpp/locate.hpp"
#include "toolchain/cpp/missing.hpp"
#include "toolchain/cpp/portability.hpp"
#include "toolchain/cpp/syntax_check.hpp"
#include "toolchain/cpp/warnings.hpp"
#include "toolchain/cpp/whole_program.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

class CppToolkit : public Toolkit {
public:
    CppToolkit(const Assignment& assignment, const Machine& machine)
        : compiler_(assignment, machine, machine.cxx()),
          commonHeaders_(machine, compiler_),
          support_(assignment, machine, compiler_),
          tools_{assignment, machine, compiler_, commonHeaders_, support_} {}

    std::string version() const override { return compiler_.version(); }

    void checkOptions(const Problem& problem) override { support_.checkOptions(problem); }

    std::string prepare(const Problem& problem, const Project& project) override {
        const CppSupport::Files& support = support_.filesFor(problem, project);
        Hasher hasher;
        hasher.add(Strings{compiler_.identity(), support.runner.parent_path().filename(),
                           support.framework.filename()});
        for (const Compiled& object : support.objects) hasher.add(object.identity());
        return hasher.add(Compiler::fastLinker()).hex();
    }

    std::vector<fs::path> harnessInputs(const Problem& problem, const Project& project) override {
        std::vector<fs::path> files;
        for (const ProjectFile& file : project.files) {
            if (file.owner == FileOwner::Harness &&
                !file.path.ends_with(Assignment::generatedBinding))
                files.emplace_back(file.path);
        }
        for (const Compiled& object : support_.filesFor(problem, project).objects) {
            for (const fs::path& file : object.assignmentFiles()) addOnce(files, file);
        }
        return files;
    }

    Build build(const Problem& problem, const Project& project,
                const Workspace& workspace) override {
        Project whole = withMainFile(problem, project);
        Build build = portably(problem, whole, workspace, cpp::buildLibrary);
        if (problem.program) cpp::fitRunnerToProgram(problem, workspace, build);
        return build;
    }

    std::vector<Diagnostic> findErrors(const Problem& problem, const Project& project,
                                       const Workspace& workspace) override {
        Project whole = withMainFile(problem, project);
        return portably(problem, whole, workspace,
                        [](const auto&... arguments) {
                            return Build{"", cpp::checkSyntax(arguments...)};
                        })
            .diagnostics;
    }

    void explain(const Problem& problem, const Build& build, const Workspace& workspace,
                 Evidence& evidence) const override {
        cpp::locateFailures(tools_.machine, evidence.checks, build.built, workspace);
        cpp::explainMissing(
            build, tools_.assignment.given(*problem.deliverableIn(build.built.language)), evidence);
        if (build.built.sanitizer == Sanitizer::Address)
            cpp::addClues(tools_, problem, build.built, evidence.checks);
    }

    void addForbiddenUses(const Problem& problem, const Build& build,
                          const Workspace& /*workspace*/, Evidence& evidence) const override {
        cpp::addForbiddenUses(tools_, problem, build, evidence);
    }

    Build findWarnings(const Problem& problem, const Project& project,
                       const Workspace& workspace) override {
        Project whole = project;
        return portably(problem, whole, workspace,
                        [](const auto&... arguments) { return cpp::findWarnings(arguments...); });
    }

    Strings buildForDebugging(const Problem& problem, const Project& handedIn,
                              const std::vector<RecordedCall>& calls,
                              const fs::path& folder) override {
        Project project = handedIn;
        portably(problem, project, *tools_.machine.sandbox().newWorkspace(), cpp::buildLibrary);
        if (const auto run = recordedRun(calls))
            return cpp::buildRunForDebugging(tools_, problem, project, *run, folder);
        return cpp::buildDebugProgram(tools_, problem, project, calls, folder);
    }

private:
    /// Builds again for as long as that mends errors which the student's own system would not have.
    template <class Make>
    Build portably(const Problem& problem, Project& project, const Workspace& workspace,
                   const Make& make) const {
        constexpr int mostRounds = 8;
        Strings notes;
        Build build = make(tools_, problem, project, workspace);
        for (int round = 0;
             round < mostRounds && cpp::makePortable(problem, cpp::errorsOf(build), project, notes);
             ++round) {
            workspace.clear();
            build = make(tools_, problem, project, workspace);
        }
        build.notes = std::move(notes);
        return build;
    }

    Compiler compiler_;
    CommonHeaders commonHeaders_;
    CppSupport support_;
    cpp::Tools tools_;
};

}  // namespace

std::unique_ptr<Toolkit> makeCppToolkit(const Assignment& assignment, const Machine& machine) {
    return std::make_unique<CppToolkit>(assignment, machine);
}

}  // namespace assay
