#include "toolchain/cpp/support.hpp"

#include <cstring>

#include "toolchain/cpp/elf.hpp"
#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/framework_build.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/recipe.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {

CppSupport::CppSupport(const Assignment& assignment, const Machine& machine,
                       const Compiler& compiler)
    : assignment_(assignment),
      machine_(machine),
      compiler_(compiler),
      runnerFolder_(installation::library("runner/cpp")),
      include_("-I" + installation::library("include").string()),
      runnerHash_(hashOfFolder(runnerFolder_) + hashOfFolder(installation::library("include"))) {}

const CppSupport::Files& CppSupport::filesFor(const Problem& problem, const Project& project) {
    Hasher key;
    key.add(problem.id).add(project.framework ? project.framework->hash : "");
    key.add(std::to_string(static_cast<int>(project.sanitizer)));
    for (const ProjectFile& file : project.files) {
        if (file.isFixed()) key.add(file.path).add(file.text);
    }
    return byHarness_.get(key.hex(), [&] { return buildSupport(problem, project); });
}

fs::path CppSupport::frameworkOf(const Project& project) const {
    if (!project.framework) return {};
    return frameworks_.get(project.framework->hash, [&] {
        return cpp::buildFramework(*project.framework, machine_, compiler_);
    });
}

std::string CppSupport::symbolsLoadedBy(const fs::path& program) const {
    static const Pattern library(R"((?m)(?:=> |^\s)(/.*) \(0x)");
    Strings symbols = readElf(readFile(program)).exported;
    const Finished listed =
        machine_.runTool({findProgram("ldd").value_or("/usr/bin/ldd"), program},
                         "the libraries of " + program.filename().string() + " cannot be listed");
    for (const Match& match : library.searchAll(listed.output))
        append(symbols, readElf(readFile(match[1])).exported);
    return join(symbols, "\n");
}

fs::path CppSupport::buildTrial(const CompileOptions& options) const {
    Strings key = {compiler_.identity()};
    for (const auto& [flag, position] : options.positions) key.push_back(flag);
    return machine_.cache().obtain("options", key, [&](const fs::path& folder) {
        Strings link = {compiler_.path(), "-shared", "-o", "trial.so", "-Wl,--no-as-needed"};
        for (const std::string unit : {"trial.cpp", "trial.c"}) {
            writeFile(folder / unit, "extern int trial;\n");
            Strings command = {compiler_.path(), "-fPIC", "-c", "-o", unit + ".o"};
            if (compiler_.isClang()) command.emplace_back("-Werror=unknown-warning-option");
            append(command, cpp::dialectFlags(compiler_, options, unit));
            append(command, options.warnings);
            append(command, {"-Wno-error"});
            append(command, Compiler::languageFlags(unit));
            command.push_back(unit);
            machine_.runTool(command, "it says", folder);
            link.push_back(unit + ".o");
        }
        append(link, cpp::libraryFlags(options));
        machine_.runTool(link, "it says", folder);
        writeFile(folder / "symbols", symbolsLoadedBy(folder / "trial.so"));
    });
}

void CppSupport::checkOptions(const Problem& problem) const {
    const CompileOptions& all = problem.compile;
    try {
        if (!all.positions.empty()) buildTrial(all);
    } catch (const GraderError&) {
        buildTrial({});  // If this fails too, the machine is at fault.
        for (const auto& [flag, position] : all.positions) {
            CompileOptions one = all;
            const auto isAnother = [kept = flag](const std::string& other) {
                return other != kept && !other.starts_with("-L");
            };
            std::erase_if(one.flags, isAnother);
            std::erase_if(one.warnings, isAnother);
            std::erase_if(one.standards,
                          [&](const auto& entry) { return isAnother("-std=" + entry.second); });
            one.positions = {{flag, position}};
            try {
                buildTrial(one);
            } catch (const GraderError& error) {
                refuseLine(assignment_.rubric().path, position,
                           format("the compiler refuses '{}'; correct it, or install what it "
                                  "needs ({})",
                                  flag, nthLine(error.what(), 1)));
            }
        }
        throw;
    }
}

bool CppSupport::isInLibrary(const std::string& symbol, const Problem& problem,
                             const Files& files) {
    const auto isAmong = [&](const std::string& key, const std::function<std::string()>& list) {
        const std::string& lines = symbols_.get(key, [&] { return "\n" + list() + "\n"; });
        const std::string line = "\n" + symbol + "\n";
        return ::memmem(lines.data(), lines.size(), line.data(), line.size()) != nullptr;
    };
    const auto ofFramework = [&] {
        return join(readElf(readFile(files.framework / cpp::frameworkLibrary)).exported, "\n");
    };
    return isAmong(files.runner,
                   [&] { return readFile(files.runner.parent_path() / "symbols"); }) ||
           (!files.framework.empty() && isAmong(files.framework, ofFramework)) ||
           (!cpp::libraryFlags(problem.compile).empty() &&
            isAmong(problem.id, [&] { return readFile(buildTrial(problem.compile) / "symbols"); }));
}

fs::path CppSupport::compileRunner(const Strings& sources) const {
    std::string unit;
    for (const std::string& part : sources) unit += format("#include \"{}.cpp\"\n", part);
    // Not position-independent: older sanitizers crash at random under a wide address layout.
    const Recipe recipe{{{{compiler_.path(), "-std=c++20", "-O2", "-w", "-pipe", "-fno-pie",
                           "-fno-builtin", "-U_FORTIFY_SOURCE", include_,
                           "-I" + runnerFolder_.string(), "-c", "all.cpp", "-o", "all.o"},
                          "the runner does not compile; it needs g++ 11, clang 14 or later"}}};
    const Strings key = recipe.key({compiler_.identity(), runnerHash_, unit}, machine_.cache());
    return machine_.cache().obtain("runner-object", key, [&](const fs::path& folder) {
        writeFile(folder / "all.cpp", unit);
        recipe.follow(machine_, folder);
    }) / "all.o";
}

fs::path CppSupport::buildRunner(const Project& project, cpp::RunnerKind kind) const {
    Recipe::Step link{
        {compiler_.path(), "-no-pie", "-rdynamic", cpp::hidingFlag(),
         kind == cpp::RunnerKind::Races ? "-fsanitize=thread" : "-fsanitize=address,undefined"},
        "the runner does not link; are the compiler's sanitizer libraries installed?"};
    // As clang++, it would link the sanitizer's operator new beside the runner's own.
    if (kind == cpp::RunnerKind::Races && compiler_.isClang())
        append(link.command, {"--driver-mode=gcc", "-lstdc++"});
    for (const Strings& sources : cpp::runnerSources(kind))
        link.command.push_back(compileRunner(sources));
    if (project.framework && !project.framework->archive.empty()) {
        append(link.command, cpp::archiveFlags(*project.framework, frameworkOf(project)));
        link.failure = cpp::archiveFailure;
    }
    append(link.command, {"-Wl,--no-as-needed", "-lm", "-ldl", "-o", "runner"});
    // The paths of its inputs hold their own keys.
    const Recipe recipe{{link}};
    const Strings key = recipe.key({compiler_.identity()}, machine_.cache());
    return machine_.cache().obtain("runner", key, [&](const fs::path& folder) {
        recipe.follow(machine_, folder);
        writeFile(folder / "symbols", symbolsLoadedBy(folder / "runner"));
    }) / "runner";
}

void CppSupport::addLastFlags(Compiler::Unit& unit, Sanitizer sanitizer) const {
    append(unit.flags, cpp::sanitizerFlags(compiler_, sanitizer));
    if (sanitizer == Sanitizer::Thread || !machine_.takes(Shortcut::InlineSteps)) return;
    append(unit.flags, cpp::inliningFlags(compiler_, inlineSteps()));
    unit.otherInputs = {inlineSteps()};
}

Compiler::Unit CppSupport::unitOf(const ProjectFile& file, const Problem& problem,
                                  const Project& fixed) const {
    Compiler::Unit unit{{}, cpp::dialectFlags(compiler_, problem.compile, file.path)};
    const bool isHarness = file.owner == FileOwner::Harness;
    if (isHarness) append(unit.flags, {"-DASSAY_RUNNER", include_});
    // Provided code is staged without the harness's files, so that one build serves all problems.
    Project seen = fixed;
    std::erase_if(seen.files, [&](const ProjectFile& other) {
        return other.owner == FileOwner::Harness && !isHarness;
    });
    const fs::path tree = cpp::stageInCache(seen, machine_.cache());
    unit.source = tree / stagedPath(file);
    append(unit.flags, cpp::includeFlags(seen, stagedPath(file), tree));
    if (isHarness) append(unit.flags, {"-iquote", tree / "harness" / Assignment::checksFolder});
    append(unit.flags, cpp::supportFlags());
    // A suite is long and runs once, so optimising it would cost more than it saves.
    if (fixed.framework) append(unit.flags, {"-O0", "-isystem", frameworkOf(fixed) / "include"});
    addLastFlags(unit, fixed.sanitizer);
    return unit;
}

Compiler::Unit CppSupport::containersFrom(const char* name, const Problem& problem,
                                          cpp::Optimising optimising, Sanitizer sanitizer) const {
    const fs::path source = installation::library("runner") / name;
    Compiler::Unit unit{source, cpp::dialectFlags(compiler_, problem.compile, source)};
    append(unit.flags, cpp::studentFlags(compiler_, optimising));
    // This unit's only globals are constants, and the sanitizer's guards on them would keep the
    // linker from dropping unused code.
    unit.flags.emplace_back("--param=asan-globals=0");
    addLastFlags(unit, sanitizer);
    return unit;
}

fs::path CppSupport::vectorsFor(const Problem& problem, Sanitizer sanitizer) const {
    return compiler_
               .object(
                   containersFrom("cpp/vectors.cpp", problem, cpp::Optimising::Light, sanitizer))
               .folder /
           Compiler::objectName;
}

CppSupport::Files CppSupport::buildSupport(const Problem& problem, const Project& project) const {
    Project fixed = project;
    std::erase_if(fixed.files, [](const ProjectFile& file) { return !file.isFixed(); });
    std::vector<Compiler::Unit> pieces = {{runnerFolder_ / "hooks.cpp", cpp::entryFlags()}};
    if (problem.program) pieces.push_back({runnerFolder_ / "program_entry.cpp", cpp::entryFlags()});
    Files files;
    files.framework = frameworkOf(project);
    for (const ProjectFile& file : fixed.files) {
        if (file.use != Use::Compiled ||
            cpp::dependsOnStudent(file, project, *problem.deliverableIn(project.language)))
            continue;
        pieces.push_back(unitOf(file, problem, fixed));
        files.covered.push_back(stagedPath(file));
    }
    if (project.framework && cpp::hasPrebuiltContainers(compiler_))
        pieces.push_back(containersFrom("suite/containers.cpp", problem, cpp::Optimising::None,
                                        project.sanitizer));
    files.objects.resize(pieces.size());
    forEachInParallel(pieces.size() + 1, machine_.jobs(), [&](std::size_t task) {
        if (task == 0) {
            files.runner = buildRunner(project, cpp::runnerKindFor(project.sanitizer, {}));
        } else {
            files.objects[task - 1] = compiler_.object(pieces[task - 1]);
        }
    });
    return files;
}

}  // namespace assay
