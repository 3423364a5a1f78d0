#include <functional>

#include "build/cpp/common_headers.hpp"
#include "build/cpp/debugging.hpp"
#include "build/cpp/elf.hpp"
#include "build/cpp/flags.hpp"
#include "build/cpp/locate.hpp"
#include "build/cpp/support.hpp"
#include "build/diagnostics.hpp"
#include "build/toolkit.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Near 2 GiB, code can no longer reach its variables.
constexpr std::uint64_t globalsLimit = 1536 * mebibyte;
constexpr const char* library = "scratch/student.so";

std::uint64_t globalsOf(const fs::path& binary, const Workspace& workspace) {
    return readElf(readFile(workspace.path() / binary)).zeroedBytes;
}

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

    void prepare(const Problem& problem) override { support_.filesFor(problem, {}); }

    Build build(const Problem& problem, const Answer& answer, const Workspace& workspace) override {
        for (const auto& [name, text] : workshop_.assignment.given().provided)
            workspace.write(name, text);
        for (const SourceFile& file : answer.files) workspace.write(file.name, file.text);
        std::vector<SourceFile> units = answer.files;
        std::erase_if(units, std::not_fn(&SourceFile::compiled));
        const bool quickly = takesShortcuts() && units.size() == 1;
        const auto tables = quickly ? lookupTablesOf(answer, commonHeaders_.includedBy(units[0]))
                                    : std::vector<LookupTable>();
        const CppSupport::Files support = support_.filesFor(problem, tables);
        const Strings link = linkCommand(support.objects, workspace);
        if (quickly) {
            const Finished built = buildInOneStep(units[0], tables, link, workspace);
            if (built.overrun != Overrun::None) return failed(built, answer, workspace);
            if (built.succeeded() && globalsOf(library, workspace) <= globalsLimit)
                return {"", {}, prepareRunner(support, workspace)};
        }
        // The plain way has the last word on an error.
        Build plain = buildPlainly(answer, units, link, workspace);
        if (plain.obstacle.empty()) plain.runner = prepareRunner(support, workspace);
        return plain;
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

    // The student's own code is still to be added.
    Strings linkCommand(const std::vector<fs::path>& prebuilt, const Workspace& workspace) const {
        workspace.write("support/exports", "{ global: assay_bound_*; local: *; };\n");
        Strings command = {compiler_.path(), "-o", library, "-Wl,--version-script=support/exports"};
        append(command, cpp::linkFlags());
        for (const fs::path& object : prebuilt) {
            command.push_back(format("support/{}.o", command.size()));
            workspace.bring(object, command.back());
        }
        return command;
    }

    Strings compileFlags(const SourceFile& unit) const {
        Strings flags = {"-pipe", "-idirafter", ".", "./" + unit.name};
        append(flags, cpp::studentFlags(compiler_));
        return flags;
    }

    Finished buildInOneStep(const SourceFile& unit, const std::vector<LookupTable>& tables,
                            Strings command, const Workspace& workspace) {
        append(command, compileFlags(unit));
        append(command, linker_);
        workspace.bring(support_.inlineSteps(), "support/inline_steps.s");
        append(command, cpp::inliningFlags(compiler_, "support/inline_steps.s"));
        if (const auto common = commonHeaders_.chooseFor(unit)) {
            for (const char* ending : {"", ".gch"}) {
                const std::string name = std::string(Compiler::precompiledName) + ending;
                workspace.bring(*common / name, "support/" + name);
            }
            append(command, {"-include", format("support/{}", Compiler::precompiledName)});
        }
        if (!tables.empty()) {
            workspace.write("support/tables.hpp", declareAsPrebuilt(tables));
            append(command, {"-include", "support/tables.hpp"});
        }
        return workshop_.runNativeTool(workspace, command);
    }

    Build buildPlainly(const Answer& answer, const std::vector<SourceFile>& units, Strings link,
                       const Workspace& workspace) {
        Strings objects;
        std::uint64_t globals = 0;
        for (const SourceFile& unit : units) {
            objects.push_back(format("scratch/{}.o", objects.size()));
            Strings command = {compiler_.path(), "-c", "-o", objects.back()};
            append(command, compileFlags(unit));
            const Finished compiled = workshop_.runNativeTool(workspace, command);
            if (!compiled.succeeded()) return failed(compiled, answer, workspace);
            globals += globalsOf(objects.back(), workspace);
        }
        if (globals > globalsLimit) {
            return {format("the global variables of {} take {} MB; the limit is {} MB",
                           answer.files[0].name, globals / mebibyte, globalsLimit / mebibyte),
                    {},
                    {}};
        }
        append(link, objects);
        const Finished linked = workshop_.runNativeTool(workspace, link);
        if (!linked.succeeded()) return failed(linked, answer, workspace);
        for (const std::string& object : objects) fs::remove(workspace.path() / object);
        return {};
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
