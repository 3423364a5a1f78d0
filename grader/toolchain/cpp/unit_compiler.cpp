#include "toolchain/cpp/unit_compiler.hpp"

#include "source/file_kinds.hpp"
#include "toolchain/cpp/flags.hpp"
#include "toolchain/cpp/framework_build.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/cpp/secrecy.hpp"
#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay::cpp {
namespace {

// For example a class template's .cpp, which its provided header includes.
bool isIncludedByOurs(const ProjectFile& source, const Project& project) {
    return std::ranges::any_of(project.files, [&](const ProjectFile& file) {
        return file.owner != FileOwner::Student && &file != &source &&
               has(reachedFrom(file, project), &source);
    });
}

}  // namespace

UnitCompiler::UnitCompiler(const Tools& tools, const Problem& problem, const Project& project,
                           const Workspace& workspace)
    : tools_(tools), problem_(problem), project_(project), workspace_(workspace) {
    const auto copyFolderIn = [&](const fs::path& folder, const fs::path& name) {
        for (const fs::path& file : filesUnder(folder))
            workspace.copyIn(folder / file, name / file);
    };
    workspace.copyIn(tools.support.inlineSteps(), "support/inline_steps.s");
    if (project.framework) {
        framework_ = tools.support.filesFor(problem, project).framework;
        copyFolderIn(framework_ / "include", "support/framework");
    } else if (std::ranges::any_of(project.files, [&](const ProjectFile& file) {
                   return file.owner == FileOwner::Harness &&
                          dependsOnStudent(file, project, *problem.deliverableIn(project.language));
               })) {
        copyFolderIn(installation::library("include"), "support/include");
    }
}

bool UnitCompiler::takes(Shortcut shortcut, CompileMode mode) const {
    return mode == CompileMode::Quick && tools_.machine.takes(shortcut);
}

TemplateFiles::Texts UnitCompiler::filesFor(const ProjectFile& unit, CompileMode mode) const {
    const std::vector<const ProjectFile*> reached = reachedFrom(unit, project_);
    Project shown = project_;
    shown.files = {unit};
    for (const ProjectFile& file : project_.files) {
        const bool isSecret =
            file.owner == FileOwner::Harness
                ? unit.owner != FileOwner::Harness
                : file.isSecret && isSourceFile(file.path) && !isIncludedByOurs(file, project_);
        // Without the other sources, an edit to one of those leaves this unit's inputs as they
        // were.
        const bool isUnneeded =
            mode == CompileMode::Quick && isSourceFile(file.path) && !has(reached, &file);
        if (isSecret || isUnneeded) continue;
        shown.files.push_back(file);
        if (file.isOfReference()) {
            shown.files.back().text =
                shieldedText(file, project_,
                             tools_.assignment.given(*problem_.deliverableIn(project_.language)));
        }
    }
    return stagedFiles(shown);
}

void UnitCompiler::stageFor(const ProjectFile& unit, CompileMode mode) const {
    unstage();
    for (const auto& [path, text] : filesFor(unit, mode)) workspace_.write(path, text);
}

void UnitCompiler::unstage() const {
    for (const char* folder : {"project", "project-as-cpp", "harness"})
        fs::remove_all(workspace_.path() / folder);
}

Strings UnitCompiler::sourceArguments(const ProjectFile& unit) const {
    Strings flags = dialectFlags(tools_.compiler, problem_.compile, unit.path);
    if (unit.owner == FileOwner::Harness) {
        // Ahead of the project's folders, so that no file of a student's takes the place of ours.
        append(flags, {"-DASSAY_RUNNER", "-iquote", "support/include", "-iquote",
                       fs::path("harness") / Assignment::checksFolder});
        if (project_.headerLanguage == Language::C && !tools_.compiler.isClang())
            flags.emplace_back("-fpermissive");
    }
    if (project_.framework) append(flags, {"-isystem", "support/framework"});
    append(flags, includeFlags(project_, stagedPath(unit)));
    append(flags, Compiler::languageFlags(unit.path));
    append(flags, {stagedPath(unit), "-x", "none"});
    return flags;
}

Strings UnitCompiler::preludeArguments(const ProjectFile& unit, CompileMode mode,
                                       const Strings& codeFlags) const {
    const bool isSuite = usesFramework(unit, project_);
    Strings headers =
        isSuite ? Strings{Framework::header} : tools_.commonHeaders.of(unit, project_);
    if (isSuite && hasPrebuiltContainers(tools_.compiler))
        headers.emplace_back("assay-suite/containers.hpp");
    if (headers.empty()) return {};
    Strings shared = dialectFlags(tools_.compiler, problem_.compile, unit.path);
    append(shared, codeFlags);
    std::optional<fs::path> ready;
    if (!isSuite && takes(Shortcut::CommonHeaders, mode)) {
        ready = tools_.commonHeaders.precompiled(headers, shared);
    } else if (isSuite && takes(Shortcut::FrameworkHeader, mode) && !tools_.compiler.isClang()) {
        append(shared, {"-isystem", framework_ / "include"});
        ready = tools_.commonHeaders.precompiledNow(headers, shared);
    }
    Strings flags;
    const fs::path folder = "support/for-" + sha256(stagedPath(unit)).substr(0, 12);
    if (ready) {
        for (const char* ending : {"", ".gch"}) {
            const std::string name = std::string(Compiler::precompiledName) + ending;
            fs::remove(workspace_.path() / folder / name);
            workspace_.copyIn(*ready / name, folder / name);
        }
        append(flags, {"-include", folder / Compiler::precompiledName});
        // The precompiled header knows the framework's files by their paths in the cache, and not
        // as under support/.
        if (isSuite)
            flags.push_back(format("-finstrument-functions-exclude-file-list=/{}/",
                                   framework_.filename().string()));
    }
    workspace_.write(folder / "first.hpp", CommonHeaders::textOf(headers));
    append(flags, {"-include", folder / "first.hpp"});
    return flags;
}

Strings UnitCompiler::assemblerArguments(const ProjectFile& unit, CompileMode mode) const {
    if (usesFramework(unit, project_) || !takes(Shortcut::InlineSteps, mode)) return {};
    return inliningFlags(tools_.compiler, "support/inline_steps.s");
}

Strings UnitCompiler::arguments(const ProjectFile& unit, CompileMode mode) const {
    const Strings codeFlags = studentFlags(tools_.compiler, optimisingOf(unit, project_));
    Strings flags = {"-pipe"};
    append(flags, codeFlags);
    append(flags, sanitizerFlags(tools_.compiler, project_.sanitizer));
    if (unit.owner == FileOwner::Harness)
        flags.emplace_back(tools_.compiler.isClang() ? "-ferror-limit=200" : "-fmax-errors=200");
    const bool isSuite = usesFramework(unit, project_);
    if (isSuite && takes(Shortcut::CompactSuite, mode))
        append(flags, compactFlags(tools_.compiler));
    append(flags, assemblerArguments(unit, mode));
    if (mode != CompileMode::AsWritten) append(flags, preludeArguments(unit, mode, codeFlags));
    append(flags, sourceArguments(unit));
    return flags;
}

Finished UnitCompiler::runFor(const ProjectFile& unit, const Strings& command) const {
    // A suite's own length must not count against the student.
    constexpr int timeFactorOfSuite = 3;
    return tools_.machine.runNativeTool(workspace_, command,
                                        usesFramework(unit, project_) ? timeFactorOfSuite : 1);
}

Finished UnitCompiler::run(const ProjectFile& unit, Strings options, CompileMode mode) const {
    stageFor(unit, mode);
    options.insert(options.begin(), tools_.compiler.path());
    append(options, arguments(unit, mode));
    return runFor(unit, options);
}

// An assembler reads any file that the code names, so it runs once the reference's are gone.
Finished UnitCompiler::makeObject(const ProjectFile& unit, const std::string& object,
                                  CompileMode mode) {
    if (!hasReferenceFiles(project_)) return run(unit, {"-c", "-o", object}, mode);
    constexpr const char* assembly = "scratch/unit.s";
    Strings options = {"-S", "-o", assembly};
    if (tools_.compiler.isClang()) options.emplace_back("-fno-integrated-as");
    Finished finished = run(unit, options, mode);
    unstage();
    if (finished.succeeded()) {
        embedsFiles_ = embedsFiles_ || cpp::embedsFiles(readFile(workspace_.path() / assembly));
        Strings command = {tools_.compiler.path(), "-c", "-o", object, assembly};
        append(command, assemblerArguments(unit, mode));
        finished = runFor(unit, command);
    }
    fs::remove(workspace_.path() / assembly);
    return finished;
}

Finished UnitCompiler::check(const ProjectFile& unit, CompileMode mode) const {
    return run(unit, {"-fsyntax-only"}, mode);
}

Finished UnitCompiler::checkAll(const ProjectFile& unit, CompileMode mode) const {
    stageFor(unit, mode);
    Strings command = {tools_.compiler.path(), "-fsyntax-only"};
    append(command, arguments(unit, mode));
    command.emplace_back(tools_.compiler.isClang() ? "-ferror-limit=0" : "-fmax-errors=0");
    return tools_.machine.runNativeTool(workspace_, command);
}

Finished UnitCompiler::runPlainly(const ProjectFile& unit, Strings options) const {
    stageFor(unit, CompileMode::AsWritten);
    options.insert(options.begin(), tools_.compiler.path());
    append(options, sourceArguments(unit));
    options.emplace_back("-Wno-error");
    const Finished finished = runFor(unit, options);
    return finished.overrun == Overrun::None ? finished : runFor(unit, options);
}

Finished UnitCompiler::runWithCommonHeaders(const ProjectFile& unit, Strings options,
                                            const Strings& codeFlags) const {
    append(options, codeFlags);
    Strings quick = options;
    if (!usesFramework(unit, project_))
        append(quick, preludeArguments(unit, CompileMode::Quick, codeFlags));
    Finished finished = runPlainly(unit, quick);
    return finished.succeeded() || quick == options ? finished : runPlainly(unit, options);
}

CompileMode UnitCompiler::modeAfter(const Finished& quick) {
    overran_ = quick.overrun != Overrun::None;
    return parseDiagnostics(quick.errors, project_).empty() ? CompileMode::Plain
                                                            : CompileMode::AsWritten;
}

// The key holds every file that the compiler can see, and so all that it reads.
Finished UnitCompiler::compileOrRecall(const ProjectFile& unit, const std::string& object) {
    Strings key = sourceArguments(unit);
    append(key, {tools_.machine.identity(), tools_.compiler.identity(), framework_.filename(),
                 tools_.support.sdkHash()});
    for (const auto& [path, text] : filesFor(unit, CompileMode::Quick)) append(key, {path, text});
    if (const auto known = tools_.machine.cache().readNote("unit", key)) {
        workspace_.write(object, *known);
        return {};
    }
    Finished finished = makeObject(unit, object, CompileMode::Quick);
    if (finished.succeeded() && !embedsFiles_)
        tools_.machine.cache().writeNote("unit", key, readFile(workspace_.path() / object));
    return finished;
}

Finished UnitCompiler::compile(const ProjectFile& unit, const std::string& object,
                               CompileMode first) {
    for (CompileMode mode = first;;) {
        Finished finished = takes(Shortcut::UnitCache, mode) ? compileOrRecall(unit, object)
                                                             : makeObject(unit, object, mode);
        const bool overranTwice =
            mode == CompileMode::Plain && overran_ && finished.overrun != Overrun::None;
        if (finished.succeeded() || mode == CompileMode::AsWritten || overranTwice) return finished;
        mode = mode == CompileMode::Quick ? modeAfter(finished) : CompileMode::AsWritten;
    }
}

Build UnitCompiler::explain(const Finished& failed, const std::string& name) const {
    return explainFailedCompile(failed, name, project_, workspace_, tools_.machine.limits(), [&] {
        workspace_.write("support/trial.cpp",
                         "#include <climits>\n#include <cstdlib>\nint trial;\n");
        Strings command = {tools_.compiler.path(), "-shared", "support/trial.cpp", "-o",
                           "scratch/trial.so"};
        append(command, studentFlags(tools_.compiler, Optimising::None));
        return tools_.machine.runNativeTool(workspace_, command).succeeded();
    });
}

}  // namespace assay::cpp
