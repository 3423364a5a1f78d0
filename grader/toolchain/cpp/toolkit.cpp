#include "toolchain/toolkit.hpp"

#include "toolchain/cpp/debugging.hpp"
#include "toolchain/cpp/locate.hpp"
#include "toolchain/cpp/missing.hpp"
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
        Build build = cpp::buildLibrary(tools_, problem, withMainFile(problem, project), workspace);
        if (problem.program) cpp::fitRunnerToProgram(problem, build);
        return build;
    }

    void explain(const Problem& problem, const Build& build, const Workspace& workspace,
                 Evidence& evidence) const override {
        cpp::locateFailures(tools_.machine, evidence.checks, build.built, workspace);
        cpp::explainMissing(
            build, tools_.assignment.given(*problem.deliverableIn(build.built.language)), evidence);
    }

    Build findWarnings(const Problem& problem, const Project& project,
                       const Workspace& workspace) override {
        return cpp::findWarnings(tools_, problem, project, workspace);
    }

    Strings buildForDebugging(const Problem& problem, const Project& project,
                              const std::vector<RecordedCall>& calls,
                              const fs::path& folder) override {
        if (const auto run = recordedRun(calls))
            return cpp::buildRunForDebugging(tools_, problem, project, *run, folder);
        return cpp::buildDebugProgram(tools_, problem, project, calls, folder);
    }

private:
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
