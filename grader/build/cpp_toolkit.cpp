#include "build/common_headers.hpp"
#include "build/cpp_flags.hpp"
#include "build/diagnostics.hpp"
#include "build/elf.hpp"
#include "build/installation.hpp"
#include "build/toolkit.hpp"
#include "source/lexer.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/parallel.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// Near 2 GiB, code can no longer reach its variables.
constexpr std::uint64_t globalsLimit = 1536 * mebibyte;

/// Prebuilt files that every answer to one problem is linked with and run by.
struct Support {
    fs::path runner;
    /// Linked ahead of the student's: where a symbol is defined twice, the first wins.
    std::vector<fs::path> objects;
};

// Whether the prebuilt maps would serve: the answer has one, and does not redefine how keys
// compare.
bool usesPlainMaps(const Answer& answer) {
    static const Pattern map(R"(\bmap\s*<\s*(?:std::)?(?:pair|tuple)\b)");
    static const Pattern ownOrder(R"(\bless\b|operator\s*<[^<]|namespace\s+std\s*\{)");
    const auto anyFileHas = [&](const Pattern& pattern) {
        return std::ranges::any_of(answer.files, [&](const SourceFile& file) {
            return static_cast<bool>(pattern.search(lexSource(file.text).code));
        });
    };
    return anyFileHas(map) && !anyFileHas(ownOrder);
}

class CppToolkit : public Toolkit {
public:
    explicit CppToolkit(const Workshop& workshop)
        : workshop_(workshop),
          root_(workshop.assignment.root()),
          compiler_(workshop, workshop.cxx),
          commonHeaders_(workshop, compiler_),
          runnerFolder_(installation::library("runner/cpp")),
          include_("-I" + installation::library("include").string()),
          runnerHash_(hashOfFolder(runnerFolder_) + hashOfFolder(installation::library("include"))),
          providedHash_(hashOfFiles(root_, workshop.assignment.providedHeaders()) +
                        hashOfFiles(root_, workshop.assignment.providedSources())),
          bindingHeadersHash_(hashOfFiles(root_, workshop.assignment.checkHeaders())),
          linker_(takesShortcuts() ? Compiler::fastLinker() : Strings{}) {}

    std::string version() const override { return compiler_.version(); }

    std::string fingerprint(const Problem& /*problem*/) const override {
        return Hasher()
            .add({compiler_.identity(), runnerHash_, providedHash_, bindingHeadersHash_})
            .add(linker_)
            .hex();
    }

    Build build(const Problem& problem, const Answer& answer, const Workspace& workspace) override {
        const Support& support = supports_.get(problem.id, [&] { return buildSupport(problem); });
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
        std::vector<fs::path> prebuilt = support.objects;
        if (takesShortcuts() && usesPlainMaps(answer)) {
            prebuilt.push_back(supportObject(
                runnerFolder_ / "instances.hpp",
                {"-DASSAY_INSTANCE=", "-DASSAY_MAP_INSTANCES", "-include", "map"}, runnerHash_));
        }
        const Finished linked = link(prebuilt, objects, workspace);
        if (!linked.succeeded()) return failed(linked, answer, workspace);
        for (const std::string& object : objects) fs::remove(workspace.path() / object);
        return {"", {}, prepareRunner(support, workspace)};
    }

    void locate(std::vector<CheckOutcome>& outcomes, const Answer& answer,
                const Workspace& workspace) const override {
        const auto addr2line = findProgram("addr2line");
        Strings addresses;
        for (const CheckOutcome& outcome : outcomes) {
            for (const std::uint64_t frame : outcome.failure.frames)
                addresses.push_back(format("{:x}", frame));
        }
        Strings places;
        if (addr2line && !addresses.empty()) {
            Strings command = {*addr2line, "--basenames", "-e", "student.so"};
            append(command, addresses);
            places = linesOf(runAsCompiler(workspace, command).output);
        }
        places.resize(addresses.size());
        static const Pattern fileAndLine(R"(^(.*):([1-9]\d*))");
        auto place = places.begin();
        for (CheckOutcome& outcome : outcomes) {
            for (std::size_t left = std::exchange(outcome.failure.frames, {}).size(); left > 0;
                 --left) {
                const Match match = fileAndLine.search(*place++);
                const bool own =
                    match && findBy(answer.files, &SourceFile::name, match[1]) != nullptr;
                if (own && outcome.failure.location.line == 0)
                    outcome.failure.location = {match[1], match.number(2)};
            }
        }
    }

    Strings buildForDebugging(const Problem& problem, const Answer& answer,
                              const std::vector<RecordedCall>& calls,
                              const fs::path& folder) override {
        // The student's own main, if any, is renamed; the program is otherwise built as they would.
        std::string program = "#include \"binding.hpp\"\n\n#undef main\nint main() {\n";
        for (const RecordedCall& call : calls) program += format("    {{ {}; }}\n", call.statement);
        writeFile(folder / "failing_call.cpp", program + "}\n");
        copyFile(root_ / workshop_.assignment.bindingOf(problem, Language::Cpp),
                 folder / "binding.hpp");
        Strings command = {compiler_.path(),
                           "-std=c++20",
                           "-g",
                           "-O0",
                           "-w",
                           "-fsanitize=address,undefined",
                           "-D_GLIBCXX_ASSERTIONS",
                           "-DASSAY_DEBUG",
                           "-Dmain=studentMain",
                           "-ffunction-sections",
                           "-Wl,--gc-sections",
                           include_,
                           "-I" + folder.string(),
                           "-I.",
                           format("-I{}", Assignment::checksFolder),
                           "-o",
                           folder / "failing_call",
                           folder / "failing_call.cpp"};
        std::vector<SourceFile> files = answer.files;
        for (const auto& [name, text] : workshop_.assignment.given().provided)
            files.push_back({name, "", text, name.ends_with(".cpp")});
        for (const SourceFile& file : files) {
            writeFile(folder / file.name, file.text);
            if (file.compiled) command.push_back(folder / file.name);
        }
        workshop_.runTool(command, "the program does not build");
        return {"gdb", "-ex", "break main", "-ex", "run", fs::proximate(folder / "failing_call")};
    }

private:
    bool takesShortcuts() const { return workshop_.shortcuts == Shortcuts::Taken; }

    fs::path buildRunner() const {
        const auto make = [&](const fs::path& folder) {
            std::string unit;
            for (const char* part : {"server", "worker", "globals", "meter", "faults", "clock"})
                unit += format("#include \"{}.cpp\"\n", part);
            writeFile(folder / "all.cpp", unit);
            // Not position-independent: older sanitizers crash at random under a wide address
            // layout.
            workshop_.runTool(
                {compiler_.path(), "-std=c++20", "-O2", "-w", "-pipe", "-fno-pie", "-fno-builtin",
                 "-U_FORTIFY_SOURCE", include_, "-I" + runnerFolder_.string(), "-c",
                 folder / "all.cpp", "-o", folder / "all.o"},
                "the runner does not compile; it needs g++ 11, clang 14 or later");
            workshop_.runTool(
                {compiler_.path(), "-no-pie", "-rdynamic", "-fsanitize=address,undefined",
                 folder / "all.o", "-Wl,--no-as-needed", "-lm", "-ldl", "-o", folder / "runner"},
                "the runner does not link; are the compiler's sanitizer libraries installed?");
        };
        return workshop_.cache.obtain("runner", {compiler_.identity(), runnerHash_}, make) /
               "runner";
    }

    fs::path supportObject(const fs::path& source, Strings flags, const std::string& hash) const {
        append(flags, cpp::supportFlags());
        return compiler_.object(source, flags, hash);
    }

    Support buildSupport(const Problem& problem) const {
        std::vector<std::function<fs::path()>> pieces = {
            [&] { return buildRunner(); },
            [&] {
                return compiler_.object(runnerFolder_ / "load_marker.cpp", {"-fPIC"}, runnerHash_);
            }};
        if (takesShortcuts()) {
            pieces.emplace_back([&] {
                return supportObject(runnerFolder_ / "instances.hpp",
                                     {"-DASSAY_INSTANCE=", "-include", "vector"}, runnerHash_);
            });
        }
        for (const fs::path& source : workshop_.assignment.providedSources()) {
            pieces.emplace_back([&, source] { return supportObject(source, {}, providedHash_); });
        }
        pieces.emplace_back([&] {
            return supportObject(
                workshop_.assignment.bindingOf(problem, Language::Cpp),
                {"-DASSAY_RUNNER", include_, format("-I{}", Assignment::templateFolder),
                 format("-I{}", Assignment::checksFolder)},
                runnerHash_ + providedHash_ + bindingHeadersHash_);
        });
        std::vector<fs::path> built(pieces.size());
        forEachInParallel(pieces.size(), workshop_.jobs,
                          [&](std::size_t index) { built[index] = pieces[index](); });
        return {built[0], {built.begin() + 1, built.end()}};
    }

    Finished runAsCompiler(const Workspace& workspace, Strings command) const {
        Policy policy;
        policy.role = Role::Compiler;
        policy.command = std::move(command);
        // Generous, as address space is not memory; the watch holds the real limit.
        policy.addressBytes = 4 * workshop_.limits.compileMemoryMb * mebibyte;
        return workshop_.runConfined(workspace, policy);
    }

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
            Finished finished = runAsCompiler(workspace, fast);
            // The plain compile has the last word on an error.
            if (finished.succeeded() || finished.overrun != Overrun::None) return finished;
        }
        return runAsCompiler(workspace, command);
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
            if (Finished finished = runAsCompiler(workspace, fast); finished.succeeded())
                return finished;
        }
        return runAsCompiler(workspace, command);
    }

    Policy prepareRunner(const Support& support, const Workspace& workspace) const {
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
            return runAsCompiler(workspace, command).succeeded();
        });
    }

    const Workshop& workshop_;
    fs::path root_;
    Compiler compiler_;
    CommonHeaders commonHeaders_;
    fs::path runnerFolder_;
    std::string include_;
    std::string runnerHash_;
    std::string providedHash_;
    std::string bindingHeadersHash_;
    Strings linker_;
    OnceMap<Support> supports_;
};

}  // namespace

std::unique_ptr<Toolkit> makeCppToolkit(const Workshop& workshop) {
    return std::make_unique<CppToolkit>(workshop);
}

}  // namespace assay
