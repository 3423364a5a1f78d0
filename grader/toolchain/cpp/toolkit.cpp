#include <functional>

#include "toolchain/cpp/common_headers.hpp"
#include "toolchain/cpp/debugging.hpp"
#include "toolchain/cpp/elf.hpp"
#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/locate.hpp"
#include "toolchain/cpp/runner_policy.hpp"
#include "toolchain/cpp/support.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/toolkit.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Near 2 GiB, code can no longer reach its variables.
constexpr std::uint64_t globalsLimit = 1536 * mebibyte;
constexpr const char* library = "scratch/student.so";

ElfFacts factsOf(const fs::path& binary, const Workspace& workspace) {
    return readElf(readFile(workspace.path() / binary));
}

/// The ways to build an answer, in the order in which they are tried.
enum class Way {
    Quick,
    Plain,     ///< gives the same code as Quick
    AsWritten  ///< Plain, with the common headers where the file has them
};

class CppToolkit : public Toolkit {
public:
    explicit CppToolkit(const Workshop& workshop)
        : workshop_(workshop),
          compiler_(workshop, workshop.cxx),
          commonHeaders_(workshop, compiler_),
          support_(workshop, compiler_),
          linker_(takesShortcuts() ? Compiler::fastLinker() : Strings{}) {}

    std::string version() const override { return compiler_.version(); }

    std::string fingerprint(const Problem& problem) override {
        const CppSupport::Files& support = support_.filesFor(problem);
        Hasher hasher;
        hasher.add(Strings{compiler_.identity(), support.runner.parent_path().filename()});
        for (const Compiled& object : support.objects) hasher.add(object.identity());
        for (const auto& [name, text] : workshop_.assignment.given().provided)
            hasher.add(name).add(text);
        return hasher.add(linker_).hex();
    }

    std::vector<fs::path> bindingFiles(const Problem& problem) override {
        return support_.filesFor(problem).objects.back().assignmentFiles();
    }

    void prepare(const Problem& problem) override { support_.filesFor(problem); }

    Build build(const Problem& problem, const Answer& answer, const Workspace& workspace) override {
        for (const auto& [name, text] : workshop_.assignment.given().provided)
            workspace.write(name, text);
        for (const SourceFile& file : answer.files) workspace.write(file.name, file.text);
        const CppSupport::Files& support = support_.filesFor(problem);
        const Strings link = linkCommand(support.objects, workspace);
        const Attempt attempt = buildBestWay(answer, link, workspace);
        if (attempt.globals > globalsLimit) {
            return {format("the global variables of {} take {} MB; the limit is {} MB",
                           answer.files[0].name, attempt.globals / mebibyte,
                           globalsLimit / mebibyte)};
        }
        if (!attempt.finished.succeeded()) return failed(attempt.finished, answer, workspace);
        return {"", {}, prepareRunner(support, attempt.facts, workspace)};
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
    struct Attempt {
        Finished finished;  ///< the step that failed, or else the last
        std::uint64_t globals = 0;
        ElfFacts facts;

        bool succeeded() const { return finished.succeeded() && globals <= globalsLimit; }
    };

    bool takesShortcuts() const { return workshop_.shortcuts == Shortcuts::Taken; }

    // No failure stands until a second build has failed too.
    Attempt buildBestWay(const Answer& answer, const Strings& link, const Workspace& workspace) {
        bool overran = false;
        if (takesShortcuts()) {
            Attempt quick = buildOneWay(Way::Quick, answer, link, workspace);
            // The linkers lay variables out differently.
            if (quick.succeeded() && !quick.facts.usesAddresses) return quick;
            if (!parseDiagnostics(quick.finished.errors, answer).empty())
                return buildOneWay(Way::AsWritten, answer, link, workspace);
            overran = quick.finished.overrun != Overrun::None;
        }
        Attempt plain = buildOneWay(Way::Plain, answer, link, workspace);
        if (plain.succeeded() || (overran && plain.finished.overrun != Overrun::None)) return plain;
        return buildOneWay(Way::AsWritten, answer, link, workspace);
    }

    // The student's own code is still to be added.
    Strings linkCommand(const std::vector<Compiled>& prebuilt, const Workspace& workspace) const {
        workspace.write("support/exports", "{ global: assay_bound_*; local: *; };\n");
        workspace.copyIn(support_.inlineSteps(), "support/inline_steps.s");
        Strings command = {compiler_.path(), "-o", library, "-Wl,--version-script=support/exports"};
        append(command, cpp::linkFlags());
        for (const Compiled& object : prebuilt) {
            command.push_back(format("support/{}.o", command.size()));
            workspace.copyIn(object.folder / Compiler::objectName, command.back());
        }
        return command;
    }

    Strings compileFlags(Way way, const SourceFile& unit, const Workspace& workspace) {
        Strings flags = {"-pipe", "-idirafter", ".", "./" + unit.name};
        append(flags, cpp::studentFlags(compiler_));
        if (way == Way::Quick)
            append(flags, cpp::inliningFlags(compiler_, "support/inline_steps.s"));
        const Strings headers = way == Way::AsWritten ? Strings() : commonHeaders_.of(unit);
        if (headers.empty()) return flags;
        const fs::path folder = fs::path("support") / ("for-" + unit.name);
        if (const auto ready =
                way == Way::Quick ? commonHeaders_.precompiled(headers) : std::nullopt) {
            for (const char* ending : {"", ".gch"}) {
                const std::string name = std::string(Compiler::precompiledName) + ending;
                workspace.copyIn(*ready / name, folder / name);
            }
            append(flags, {"-include", folder / Compiler::precompiledName});
        }
        workspace.write(folder / "first.hpp", CommonHeaders::textOf(headers));
        append(flags, {"-include", folder / "first.hpp"});
        return flags;
    }

    Attempt buildOneWay(Way way, const Answer& answer, Strings link, const Workspace& workspace) {
        std::vector<SourceFile> units = answer.files;
        std::erase_if(units, std::not_fn(&SourceFile::compiled));
        Attempt attempt;
        Strings objects;
        if (way == Way::Quick) append(link, linker_);
        if (way == Way::Quick && units.size() == 1) {
            append(link, compileFlags(way, units[0], workspace));
            units.clear();
        }
        for (const SourceFile& unit : units) {
            objects.push_back(format("scratch/{}.o", objects.size()));
            Strings command = {compiler_.path(), "-c", "-o", objects.back()};
            append(command, compileFlags(way, unit, workspace));
            attempt.finished = workshop_.runNativeTool(workspace, command);
            if (!attempt.finished.succeeded()) return attempt;
            attempt.globals += factsOf(objects.back(), workspace).zeroedBytes;
        }
        if (attempt.globals > globalsLimit) return attempt;
        append(link, objects);
        attempt.finished = workshop_.runNativeTool(workspace, link);
        for (const std::string& object : objects) fs::remove(workspace.path() / object);
        if (!attempt.finished.succeeded()) return attempt;
        attempt.facts = factsOf(library, workspace);
        if (objects.empty()) attempt.globals = attempt.facts.zeroedBytes;
        return attempt;
    }

    // C++ names only. What a library defines has a version, but for the sanitizer's new and delete.
    void buildStandIns(const Workspace& workspace) const {
        const Strings list = {findProgram("nm").value(), "-Du", "student.so"};
        std::string objects;
        for (const std::string& line : linesOf(workshop_.runNativeTool(workspace, list).output)) {
            const std::string name = between(line, " U ", "\n");
            if (contains(name, "@")) continue;
            if (!name.starts_with("_Z") || name.starts_with("_Zn") || name.starts_with("_Zd"))
                continue;
            objects +=
                format(".globl {0}\n.type {0},@object\n.size {0},4096\n{0}: .zero 4096\n", name);
        }
        if (objects.empty()) return;
        workspace.write("support/missing.s",
                        ".bss\n.balign 4096\n.globl assay_missing_begin, "
                        "assay_missing_end\nassay_missing_begin:\n" +
                            objects +
                            "assay_missing_end:\n.section .note.GNU-stack,\"\",@progbits\n");
        workshop_.runNativeTool(workspace, {compiler_.path(), "-shared", "-nostdlib",
                                            "support/missing.s", "-o", "scratch/missing.so"});
        workspace.keep("missing.so");
        workspace.copyIn(workspace.path() / "missing.so", "support/missing.so");
    }

    Policy prepareRunner(const CppSupport::Files& support, const ElfFacts& facts,
                         const Workspace& workspace) const {
        workspace.keep("student.so");
        buildStandIns(workspace);
        workspace.copyIn(support.runner, "support/runner");
        const auto& functions = facts.ownFunctions;
        workspace.write("support/functions", {reinterpret_cast<const char*>(functions.data()),
                                              functions.size() * sizeof(functions[0])});
        // Earlier calls in the same process would move the answer's objects about.
        const bool mayReuse = takesShortcuts() && !facts.usesAddresses;
        return cpp::runnerPolicy(workshop_.limits,
                                 mayReuse ? cpp::Workers::Reused : cpp::Workers::Fresh);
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
