#include "build/common_headers.hpp"
#include "build/cpp_debugging.hpp"
#include "build/cpp_flags.hpp"
#include "build/cpp_support.hpp"
#include "build/diagnostics.hpp"
#include "build/elf.hpp"
#include "build/toolkit.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Near 2 GiB, code can no longer reach its variables.
constexpr std::uint64_t globalsLimit = 1536 * mebibyte;

class CppToolkit : public Toolkit {
public:
    explicit CppToolkit(const Workshop& workshop)
        : workshop_(workshop),
          compiler_(workshop, workshop.cxx),
          commonHeaders_(workshop, compiler_),
          support_(workshop, compiler_),
          linker_(takesShortcuts() ? Compiler::fastLinker() : Strings{}) {}

    std::string version() const override { return compiler_.version(); }

    std::string fingerprint(const Problem& /*problem*/) const override {
        return Hasher().add(Strings{compiler_.identity(), support_.hash()}).add(linker_).hex();
    }

    Build build(const Problem& problem, const Answer& answer, const Workspace& workspace) override {
        const CppSupport::Files support = support_.filesFor(problem, answer);
        for (const auto& [name, text] : workshop_.assignment.given().provided)
            workspace.write(name, text);
        for (const SourceFile& file : answer.files) workspace.write(file.name, file.text);
        Strings objects;
        std::uint64_t globals = 0;
        for (const SourceFile& file : answer.files) {
            if (!file.compiled) continue;
            objects.push_back(format("scratch/{}.o", objects.size()));
            const Finished compiled = compile(file, objects.back(), workspace);
            if (!compiled.succeeded()) return failed(compiled, answer, workspace);
            globals += readElf(readFile(workspace.path() / objects.back())).zeroedBytes;
        }
        if (globals > globalsLimit) {
            return {format("the global variables of {} take {} MB; the limit is {} MB",
                           answer.files[0].name, globals / mebibyte, globalsLimit / mebibyte),
                    {},
                    {}};
        }
        const Finished linked = link(support.objects, objects, workspace);
        if (!linked.succeeded()) return failed(linked, answer, workspace);
        for (const std::string& object : objects) fs::remove(workspace.path() / object);
        return {"", {}, prepareRunner(support, workspace)};
    }

    void locate(std::vector<CheckOutcome>& outcomes, const Answer& answer,
                const Workspace& workspace) const override {
        cpp::locateFailures(workshop_, outcomes, answer, workspace);
    }

    Strings buildForDebugging(const Problem& problem, const Answer& answer,
                              const std::vector<RecordedCall>& calls,
                              const fs::path& folder) override {
        return cpp::buildDebugProgram(workshop_, compiler_, problem, answer, calls, folder);
    }

private:
    bool takesShortcuts() const { return workshop_.shortcuts == Shortcuts::Taken; }

    Finished compile(const SourceFile& file, const std::string& object,
                     const Workspace& workspace) {
        Strings command = {compiler_.path(), "-pipe", "-idirafter", ".", "-c",
                           "./" + file.name, "-o",    object};
        append(command, cpp::studentFlags(compiler_));
        if (const auto common = takesShortcuts() ? commonHeaders_.chooseFor(file) : std::nullopt) {
            const fs::path header =
                fs::path("support") / fs::path(object).stem() / Compiler::precompiledName;
            workspace.bring(*common / Compiler::precompiledName, header);
            workspace.bring((*common / Compiler::precompiledName).concat(".gch"),
                            header.string() + ".gch");
            Strings fast = command;
            append(fast, {"-include", header});
            Finished finished = workshop_.runNativeTool(workspace, fast);
            // The plain compile has the last word on an error.
            if (finished.succeeded() || finished.overrun != Overrun::None) return finished;
        }
        return workshop_.runNativeTool(workspace, command);
    }

    Finished link(const std::vector<fs::path>& prebuilt, const Strings& objects,
                  const Workspace& workspace) const {
        workspace.write("support/exports", "{ global: assay_bound_*; local: *; };\n");
        Strings command = {compiler_.path(), "-o", "scratch/student.so",
                           "-Wl,--version-script=support/exports"};
        append(command, cpp::linkFlags());
        for (const fs::path& object : prebuilt) {
            command.push_back(format("support/{}.o", command.size()));
            workspace.bring(object, command.back());
        }
        append(command, objects);
        if (!linker_.empty()) {
            Strings fast = command;
            append(fast, linker_);
            if (Finished finished = workshop_.runNativeTool(workspace, fast); finished.succeeded())
                return finished;
        }
        return workshop_.runNativeTool(workspace, command);
    }

    Policy prepareRunner(const CppSupport::Files& support, const Workspace& workspace) const {
        workspace.keep("student.so");
        workspace.bring(support.runner, "support/runner");
        const auto functions = readElf(readFile(workspace.path() / "student.so")).ownFunctions;
        workspace.write("support/functions", {reinterpret_cast<const char*>(functions.data()),
                                              functions.size() * sizeof(functions[0])});
        Policy policy;
        policy.role = Role::ForkServer;
        policy.directory = "scratch";
        policy.command = {"../support/runner", "../student.so", "../support/functions",
                          takesShortcuts() ? "reuse" : "fork"};
        policy.environment = {cpp::sanitizerOptions(workshop_.limits), "UBSAN_OPTIONS=symbolize=0"};
        policy.stackBytes = workshop_.limits.stackMb * mebibyte;
        policy.fileBytes = workshop_.limits.outputKb * kibibyte;
        return policy;
    }

    Build failed(const Finished& finished, const Answer& answer, const Workspace& workspace) {
        return explainFailedCompile(finished, answer, workspace, workshop_.limits, [&] {
            workspace.write("support/trial.cpp",
                            "#include <climits>\n#include <cstdlib>\nint trial;\n");
            Strings command = {compiler_.path(), "-shared", "support/trial.cpp", "-o",
                               "scratch/trial.so"};
            append(command, cpp::studentFlags(compiler_));
            return workshop_.runNativeTool(workspace, command).succeeded();
        });
    }

    const Workshop& workshop_;
    Compiler compiler_;
    CommonHeaders commonHeaders_;
    CppSupport support_;
    Strings linker_;
};

}  // namespace

std::unique_ptr<Toolkit> makeCppToolkit(const Workshop& workshop) {
    return std::make_unique<CppToolkit>(workshop);
}

}  // namespace assay
