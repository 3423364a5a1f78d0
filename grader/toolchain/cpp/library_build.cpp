#include "toolchain/cpp/library_build.hpp"

#include "source/file_kinds.hpp"
#include "toolchain/cpp/duplicates.hpp"
#include "toolchain/cpp/elf.hpp"
#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/framework_build.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/cpp/pruning.hpp"
#include "toolchain/cpp/runner_policy.hpp"
#include "toolchain/cpp/secrecy.hpp"
#include "toolchain/cpp/stand_ins.hpp"
#include "toolchain/cpp/unit_compiler.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

// Near 2 GiB, code can no longer reach its variables.
constexpr std::uint64_t globalsLimit = 1536 * mebibyte;
constexpr int pruningRounds = 100;
constexpr const char* library = "scratch/student.so";

/// Ends a build with nothing to run.
struct Obstacle {
    Build build;
};

class LibraryBuild {
public:
    LibraryBuild(const Tools& tools, const Problem& problem, Project project,
                 const Workspace& workspace)
        : tools_(tools),
          problem_(problem),
          project_(std::move(project)),
          workspace_(workspace),
          support_(tools.support.filesFor(problem, project_)),
          compiler_(tools, problem, project_, workspace) {
        workspace.write("support/exports", exportsScript());
        for (const Compiled& object : support_.objects) {
            prebuilt_.push_back(format("support/{}.o", prebuilt_.size()));
            workspace.copyIn(object.folder / Compiler::objectName, prebuilt_.back());
        }
        if (tools.commonHeaders.declareVectors(project_)) {
            prebuilt_.emplace_back("support/vectors.o");
            workspace.copyIn(tools.support.vectorsFor(problem, project_.sanitizer),
                             prebuilt_.back());
        }
        if (project_.framework)
            workspace.copyIn(support_.framework / frameworkLibrary,
                             fs::path("support") / frameworkLibrary);
    }

    Build run() && {
        for (const ProjectFile& file : project_.files) {
            if (file.owner == FileOwner::Student && hasReferenceFiles(project_) &&
                embedsFiles(file.text))
                refuseEmbedding();
        }
        // A shortcut could change the order in which threads take turns.
        const bool isQuick =
            tools_.machine.takesShortcuts() && project_.sanitizer == Sanitizer::Address;
        CompileMode mode = isQuick ? CompileMode::Quick : CompileMode::Plain;
        const std::vector<std::size_t> units = unitsWith(Use::Compiled);
        bool isBuilt = false;
        if (tools_.machine.takes(Shortcut::OneCommand) && units.size() == 1 &&
            unitsWith(Use::IfNeeded).empty() && !project_.framework &&
            !hasReferenceFiles(project_) && project_.files[units[0]].owner == FileOwner::Student &&
            !mayRepeatProvided(project_.files[units[0]], project_)) {
            // Compiling and linking in one command saves starting a sandbox. It fails if anything
            // is defined twice, and the build then goes unit by unit.
            compiler_.stageFor(project_.files[units[0]], mode);
            const Finished finished =
                link(compiler_.arguments(project_.files[units[0]], mode), mode);
            isBuilt = finished.succeeded() && facts_.zeroedBytes <= globalsLimit;
            if (!isBuilt) mode = compiler_.modeAfter(finished);
        }
        if (!isBuilt) buildByUnits(mode);
        // The quick build's linker lays variables out differently, which could change the steps of
        // code that orders or hashes pointers.
        if (mode == CompileMode::Quick && facts_.usesAddresses) buildByUnits(CompileMode::Plain);
        buildStandIns(missingSymbols(), tools_, workspace_);
        build_.runner = prepareRunner();
        build_.functions = facts_.ownNames;
        build_.built = std::move(project_);
        return std::move(build_);
    }

private:
    std::vector<std::size_t> unitsWith(Use use) const {
        std::vector<std::size_t> units;
        for (std::size_t index = 0; index < project_.files.size(); ++index) {
            const ProjectFile& file = project_.files[index];
            if (file.use == use && !has(support_.covered, stagedPath(file))) units.push_back(index);
        }
        std::ranges::stable_sort(units, {},
                                 [&](std::size_t at) { return project_.files[at].owner; });
        return units;
    }

    static std::string objectOf(std::size_t unit) { return format("scratch/{}.o", unit); }

    // `prebuilt_` starts with the runner's own objects.
    const std::string& prebuiltObjectOf(std::size_t covered) const {
        return prebuilt_[covered + (problem_.program ? 2 : 1)];
    }

    ElfFacts factsOf(const fs::path& binary) const {
        return readElf(readFile(workspace_.path() / binary));
    }

    // False, with the project as it was, unless the unit compiles with some definitions left out.
    bool compilePruned(std::size_t index, Finished finished, CompileMode mode) {
        const ProjectFile& unit = project_.files[index];
        const std::vector<ProjectFile> original = project_.files;
        std::vector<Omission> pruned = build_.omissions;
        const TemplateFiles& given =
            tools_.assignment.given(*problem_.deliverableIn(project_.language));
        // A compiler tells of a template's fault only once, so each user of it may take a round.
        const bool isSuite = usesFramework(unit, project_);
        for (int round = 0; round < pruningRounds && finished.overrun == Overrun::None &&
                            prune(finished.errors, unit.owner, given, project_, pruned);
             ++round) {
            finished = isSuite ? compiler_.check(unit, mode) : Finished();
            if (finished.succeeded())
                finished = compiler_.compile(unit, objectOf(index),
                                             isSuite ? mode : CompileMode::AsWritten);
            if (!finished.succeeded()) continue;
            build_.omissions = std::move(pruned);
            return true;
        }
        for (std::size_t at = 0; at < original.size(); ++at)
            project_.files[at].text = original[at].text;
        return false;
    }

    // False if the unit is left out.
    bool compile(std::size_t index, CompileMode mode) {
        ProjectFile& unit = project_.files[index];
        const Finished finished = compiler_.compile(unit, objectOf(index), mode);
        if (compiler_.embedsFiles()) refuseEmbedding();
        if (finished.succeeded()) return true;
        const bool isHarness = unit.owner == FileOwner::Harness;
        const bool isAnswer = isHarness || nameOfAnswer(project_) == unit.path;
        Build failed = compiler_.explain(finished, isAnswer ? nameOfAnswer(project_) : unit.path);
        if (unit.isSecret && !isHarness)
            throw Obstacle{{"our " + unit.path + " does not fit your headers"}};
        if (!failed.passedLimit && compilePruned(index, finished, mode)) return true;
        if (isHarness) refuseHarness(unit, std::move(failed));
        if (isAnswer || (failed.passedLimit && unit.use == Use::Compiled))
            throw Obstacle{std::move(failed)};
        build_.omissions.push_back(
            {unit.path, "", unit.owner, unit.use, std::move(failed.diagnostics)});
        unit.use = Use::Included;
        return false;
    }

    [[noreturn]] void refuseEmbedding() const {
        throw Obstacle{
            {.obstacle =
                 nameOfAnswer(project_) +
                 " has a file copied in as it is built, which is not allowed beside our files",
             .flags = {{DoubtKind::ReadsReference}}}};
    }

    // The harness does not compile, which is the fault of a student's header. That header is named
    // if the compiler's errors point to it.
    [[noreturn]] void refuseHarness(const ProjectFile& unit, Build failed) {
        const Location place =
            failed.diagnostics.empty() ? Location() : failed.diagnostics[0].location;
        const bool isC = project_.headerLanguage == Language::C;
        if (place.line != 0) failed.obstacle = place.file + " does not compile";
        if (place.line != 0 && (isC || unit.isSecret)) {
            const ProjectFile trial{
                "assay-trial." + rowOf(project_.headerLanguage).sourceEndings[0],
                format("#include \"{}\"\n", place.file)};
            const Finished alone = compiler_.check(trial, CompileMode::AsWritten);
            if (isC && alone.succeeded()) {
                throw GraderError(
                    format("{}:{} is right as C, but the checks need it as C++ too: {}", place.file,
                           place.line, failed.diagnostics[0].message));
            }
            if (!alone.succeeded()) throw Obstacle{compiler_.explain(alone, place.file)};
        }
        // These errors could quote a hidden test.
        if (unit.isSecret) failed.diagnostics.clear();
        throw Obstacle{std::move(failed)};
    }

    Finished link(const Strings& inputs, CompileMode mode) {
        Strings command = {tools_.compiler.path(), "-o", library,
                           "-Wl,--version-script=support/exports"};
        append(command, linkFlags(project_.sanitizer));
        if (mode == CompileMode::Quick && tools_.machine.takes(Shortcut::FastLinker))
            append(command, Compiler::fastLinker());
        append(command, prebuilt_);
        append(command, inputs);
        append(command, libraryFlags(problem_.compile));
        if (project_.framework) {
            append(command, {"-Wl,--no-as-needed,-rpath,$ORIGIN/support",
                             fs::path("support") / frameworkLibrary});
        }
        Finished finished = tools_.machine.runNativeTool(workspace_, command);
        if (finished.succeeded()) facts_ = factsOf(library);
        return finished;
    }

    void linkUnits(const std::vector<std::size_t>& units, CompileMode mode) {
        // The first definition is used, and `findDuplicates` tells of the others.
        Strings objects = {"-Wl,--allow-multiple-definition"};
        std::uint64_t globals = 0;
        for (const std::size_t unit : units) {
            objects.push_back(objectOf(unit));
            globals += factsOf(objects.back()).zeroedBytes;
        }
        if (globals > globalsLimit) {
            throw Obstacle{
                {format("the global variables of {} take {} MB; the limit is {} MB",
                        nameOfAnswer(project_), globals / mebibyte, globalsLimit / mebibyte)}};
        }
        if (link(objects, mode).succeeded()) return;
        const Finished again = link(objects, CompileMode::Plain);
        if (again.succeeded()) return;
        Build failed = compiler_.explain(again, nameOfAnswer(project_));
        if (std::ranges::any_of(project_.files, &ProjectFile::isSecret)) failed.diagnostics.clear();
        throw Obstacle{std::move(failed)};
    }

    Strings symbolsOf(const std::vector<std::size_t>& units, FileOwner owner,
                      Strings ElfFacts::*kind) const {
        Strings symbols;
        for (std::size_t at = 0; owner == FileOwner::Harness && at < support_.covered.size();
             ++at) {
            if (support_.covered[at].starts_with("harness/"))
                append(symbols, factsOf(prebuiltObjectOf(at)).*kind);
        }
        for (const std::size_t unit : units) {
            if (project_.files[unit].owner == owner) append(symbols, factsOf(objectOf(unit)).*kind);
        }
        return symbols;
    }

    // Symbols that an `IfNeeded` source may supply: what is missing, or what only the suite has so
    // far.
    Strings wantedSymbols(const std::vector<std::size_t>& units) const {
        Strings wanted = missingSymbols();
        if (!project_.framework) return wanted;
        const Strings ofSuite = symbolsOf(units, FileOwner::Harness, &ElfFacts::defined);
        const Strings own = symbolsOf(units, FileOwner::Student, &ElfFacts::defined);
        for (const std::string& symbol :
             symbolsOf(units, FileOwner::Student, &ElfFacts::undefined)) {
            if (has(ofSuite, symbol) && !has(own, symbol)) wanted.push_back(symbol);
        }
        return wanted;
    }

    // A student's helper may have the name of one of the suite's, which they may not even see.
    Strings clashesWithSuite(const std::vector<std::size_t>& units) const {
        if (!project_.framework) return {};
        // A suite that includes a source means those very definitions.
        for (const ProjectFile& file : project_.files) {
            const auto isOwnSource = [](const ProjectFile* one) {
                return one->owner == FileOwner::Student && isSourceFile(one->path);
            };
            if (file.owner == FileOwner::Harness &&
                std::ranges::any_of(reachedFrom(file, project_), isOwnSource))
                return {};
        }
        const Strings ofSuite = symbolsOf(units, FileOwner::Harness, &ElfFacts::defined);
        const Strings own = symbolsOf(units, FileOwner::Student, &ElfFacts::defined);
        Strings clashes;
        for (const std::string& symbol : own) {
            if (has(ofSuite, symbol)) addOnce(clashes, symbol);
        }
        return clashes;
    }

    void renameSymbols(std::size_t unit, const Strings& clashes) const {
        if (clashes.empty() || project_.files[unit].owner != FileOwner::Student) return;
        Strings command = {findProgram("objcopy").value_or("/usr/bin/objcopy")};
        for (const std::string& symbol : clashes)
            append(command, {"--redefine-sym", format("{0}={0}.own", symbol)});
        command.push_back(objectOf(unit));
        if (!tools_.machine.runNativeTool(workspace_, command).succeeded())
            throw GraderError("objcopy does not work; is binutils installed?");
    }

    void buildByUnits(CompileMode mode) {
        std::vector<std::size_t> units = unitsWith(Use::Compiled);
        // The harness first: if a header does not compile, nothing else is worth trying.
        std::vector<std::size_t> order = units;
        std::stable_partition(order.begin(), order.end(), [&](std::size_t at) {
            return project_.files[at].owner == FileOwner::Harness;
        });
        for (const std::size_t unit : order) {
            if (!compile(unit, mode)) std::erase(units, unit);
        }
        linkUnits(units, mode);
        if (!wantedSymbols(units).empty()) addNeededUnits(units, mode);
        findDuplicates(units, mode);
        if (const Strings clashes = clashesWithSuite(units); !clashes.empty()) {
            for (const std::size_t unit : units) renameSymbols(unit, clashes);
            linkUnits(units, mode);
        }
        for (const auto& entry : fs::directory_iterator(workspace_.scratch())) {
            if (entry.path().extension() == ".o") fs::remove(entry.path());
        }
    }

    void findDuplicates(const std::vector<std::size_t>& units, CompileMode mode) {
        std::vector<Definer> definers;
        for (const ProjectFile& file : project_.files) {
            const auto covered = std::ranges::find(support_.covered, stagedPath(file));
            if (file.owner == FileOwner::Provided && !file.isSecret &&
                covered != support_.covered.end())
                definers.push_back(
                    {&file, factsOf(prebuiltObjectOf(covered - support_.covered.begin())).defined});
        }
        for (const std::size_t unit : units) {
            const ProjectFile& file = project_.files[unit];
            if (file.owner == FileOwner::Harness ||
                (file.isSecret && file.owner != FileOwner::Reference))
                continue;
            const ElfFacts facts = factsOf(objectOf(unit));
            definers.push_back({&file, facts.defined, true,
                                file.owner == FileOwner::Student ? facts.inlined : Strings()});
        }
        for (Definer& suspect : suspectedDuplicates(problem_, project_)) {
            // If the file does not compile, the names that were read from its text are used.
            if (compiler_.compile(*suspect.file, "scratch/suspect.o", mode).succeeded())
                suspect.symbols = factsOf("scratch/suspect.o").defined;
            definers.push_back(std::move(suspect));
        }
        build_.duplicates.clear();
        build_.flags.clear();
        noteDuplicates(problem_, project_, definers, build_);
    }

    void addNeededUnits(std::vector<std::size_t>& units, CompileMode mode) {
        std::vector<std::size_t> unlinked = unitsWith(Use::IfNeeded);
        std::erase_if(unlinked, [&](std::size_t unit) { return !compile(unit, mode); });
        for (;;) {
            const Strings missing = wantedSymbols(units);
            const auto needed = std::ranges::find_if(unlinked, [&](std::size_t unit) {
                return std::ranges::find_first_of(missing, factsOf(objectOf(unit)).defined) !=
                       missing.end();
            });
            if (needed == unlinked.end()) return;
            project_.files[*needed].use = Use::Compiled;
            units.push_back(*needed);
            unlinked.erase(needed);
            linkUnits(units, mode);
        }
    }

    Strings missingSymbols() const {
        static const Pattern plain(R"([A-Za-z_\x80-\xff][\w\x80-\xff]*)");
        Strings missing = facts_.imported;
        std::erase_if(missing, [&](const std::string& symbol) {
            return tools_.support.isInLibrary(symbol, problem_, support_) ||
                   !plain.fullMatch(symbol);
        });
        return missing;
    }

    Policy prepareRunner() const {
        workspace_.keep("student.so");
        const RunnerKind kind = runnerKindFor(project_.sanitizer, facts_.exported);
        workspace_.copyIn(kind == RunnerKind::Usual ? support_.runner
                                                    : tools_.support.buildRunner(project_, kind),
                          "support/runner");
        const auto& functions = facts_.ownFunctions;
        workspace_.write("support/functions", {reinterpret_cast<const char*>(functions.data()),
                                               functions.size() * sizeof(functions[0])});
        compiler_.unstage();
        // Earlier calls in the same process would move the answer's objects about.
        const bool mayReuse = tools_.machine.takes(Shortcut::WorkerReuse) && !facts_.usesAddresses;
        return runnerPolicy(tools_.machine.limits(), mayReuse ? Workers::Reused : Workers::Fresh);
    }

    const Tools& tools_;
    const Problem& problem_;
    Project project_;
    const Workspace& workspace_;
    const CppSupport::Files& support_;
    UnitCompiler compiler_;
    Strings prebuilt_;
    Build build_;
    ElfFacts facts_;  ///< of the library, as last linked
};

}  // namespace

Build buildLibrary(const Tools& tools, const Problem& problem, const Project& project,
                   const Workspace& workspace) {
    try {
        return LibraryBuild(tools, problem, project, workspace).run();
    } catch (Obstacle& obstacle) {
        return std::move(obstacle.build);
    }
}

}  // namespace assay::cpp
