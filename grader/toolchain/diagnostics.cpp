#include "toolchain/diagnostics.hpp"

#include <csignal>
#include <utility>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestError = 400;

std::optional<std::string> overrunOf(const Finished& finished, const Limits& limits) {
    static const Pattern outOfMemory(
        R"((?m)^(?:virtual memory exhausted|cc1(?:plus)?: out of memory|LLVM ERROR: out of memory|.*java.lang.OutOfMemoryError))");
    if (finished.overrun == Overrun::Cpu || finished.overrun == Overrun::Idle) {
        return format("took more than {} s to compile", limits.compileSeconds);
    }
    if (finished.overrun == Overrun::Memory || outOfMemory.search(finished.errors)) {
        return format("took more than {} MB of memory to compile", limits.compileMemoryMb);
    }
    if (finished.overrun != Overrun::None ||
        contains(finished.errors, "File size limit exceeded") || finished.status == 128 + SIGXFSZ) {
        return "compiles to something far too large";
    }
    return std::nullopt;
}

[[noreturn]] void throwDiskFull() {
    throw GraderError("the disk is full; free some space and run the same command again");
}

}  // namespace

std::string stagedPath(const ProjectFile& file) {
    return (file.owner == FileOwner::Harness ? "harness/" : "project/") + file.path;
}

const ProjectFile* fileStagedAt(const Project& project, const std::string& path) {
    const std::string normal = "/" + fs::path(path).lexically_normal().string();
    const ProjectFile* found = nullptr;
    for (const ProjectFile& file : project.files) {
        if (normal.ends_with("/" + stagedPath(file)) &&
            (found == nullptr || file.path.size() > found->path.size()))
            found = &file;
    }
    return found;
}

std::string nameOfAnswer(const Project& project) {
    const auto isOwn = [](const ProjectFile& file) { return file.owner == FileOwner::Student; };
    return std::ranges::count_if(project.files, isOwn) == 1
               ? std::ranges::find_if(project.files, isOwn)->path
               : "your code";
}

void requireFreeSpace(const fs::path& folder) {
    if (fs::space(folder).available < 4 * mebibyte) throwDiskFull();
}

std::vector<Diagnostic> parseDiagnostics(const std::string& output, const Project& project,
                                         std::size_t most) {
    static const Pattern located(
        R"((?:In file included from |\s+from )?(?:\./)?([^:\s][^:]*):(\d+)(?::\d+)?[:,]\s*(.*))");
    static const Pattern error(R"((?:fatal )?[eE]rror: (.*))");
    static const Pattern suggestion(
        R"(note: \(?(.*(?:did you (?:forget|mean)|suggested alternative: |is defined in header|perhaps|include ).*?)\)?)");
    static const Pattern javaDetail(R"(  (symbol|required|found): +(.*))");
    std::vector<Diagnostic> diagnostics;
    Location lastOwn;
    for (const std::string& line : linesOf(output)) {
        if (const Match detail = javaDetail.fullMatch(line); detail && !diagnostics.empty()) {
            diagnostics.back().message +=
                format("; {}: {}", detail[1], shorten(printableLine(detail[2]), 100));
        }
        const Match match = located.fullMatch(line);
        if (!match) continue;
        const ProjectFile* file = fileStagedAt(project, match[1]);
        if (file != nullptr && file->owner >= FileOwner::Student) {
            lastOwn = {file->path, match.number(2)};
            // Clang names the student's line after the error, not before.
            if (!diagnostics.empty() && diagnostics.back().location.line == 0)
                diagnostics.back().location = lastOwn;
        }
        const Match message = error.fullMatch(match[3]);
        // A note from elsewhere could quote what the student may not see.
        if (const Match note = suggestion.fullMatch(match[3]);
            note && !diagnostics.empty() && file != nullptr && file->owner == FileOwner::Student &&
            !std::ranges::any_of(project.files, &ProjectFile::isSecret))
            diagnostics.back().message += "; " + shorten(printableLine(note[1]), longestError);
        if (!message) continue;
        if (diagnostics.size() == most) break;
        const bool mayQuoteReference = file != nullptr && file->isOfReference();
        diagnostics.push_back(
            {std::exchange(lastOwn, {}), mayQuoteReference
                                             ? "this does not compile with the reference's header"
                                             : shorten(printableLine(message[1]), longestError)});
    }
    return diagnostics;
}

std::vector<Diagnostic> parseWarnings(const std::string& output, const Project& project) {
    static const Pattern warning(R"(([^:\s][^:]*):(\d+)(?::\d+)?: warning: (.*))");
    std::vector<Diagnostic> warnings;
    Strings seen;
    for (const std::string& line : linesOf(output)) {
        const Match match = warning.fullMatch(line);
        const ProjectFile* file = match ? fileStagedAt(project, match[1]) : nullptr;
        if (file == nullptr || file->owner != FileOwner::Student) continue;
        const std::string message = shorten(printableLine(match[3]), longestError);
        const std::string key = join({file->path, match[2], message}, "\n");
        if (!has(seen, key)) warnings.push_back({{file->path, match.number(2)}, message});
        addOnce(seen, key);
    }
    return warnings;
}

Build explainFailedCompile(const Finished& finished, const std::string& name,
                           const Project& project, const Workspace& workspace, const Limits& limits,
                           const std::function<bool()>& compilerWorks) {
    const std::string said = finished.errors + finished.output;
    const std::string excerpt = shorten(printable(trim(said)), longestError);
    // Space may have come free again since, so the compiler's own word counts too.
    static const Pattern diskFull(
        R"((?m)(?:: |')(?:No space left on device|Disk quota exceeded)'?$)");
    if (diskFull.search(said)) throwDiskFull();
    requireFreeSpace(workspace.path());
    Build build;
    if (const auto overrun = overrunOf(finished, limits)) {
        build.obstacle = name + " " + *overrun;
        build.passedLimit = true;
        return build;
    }
    static const Pattern killed(
        R"((?m)^\S+: (?:fatal )?error: (?:(?:Killed|Terminated|Interrupt|Quit) signal|unable to execute command|ld terminated with signal))");
    if (wasKilledFromOutside(finished.status) || killed.search(said))
        throw GraderError("the compiler was killed from outside; is the machine out of memory?");
    static const Pattern crashed(
        R"((?m)^\S+: internal compiler error|^An exception has occurred in the compiler)");
    if (crashed.search(said)) throw GraderError("the compiler crashed: " + excerpt);
    build.diagnostics = parseDiagnostics(said, project);
    const bool inOwnCode = !build.diagnostics.empty() && build.diagnostics[0].location.line != 0;
    if ((!inOwnCode || contains(said, "No such file") || contains(said, "not found")) &&
        !compilerWorks()) {
        throw GraderError("the compiler does not work: " + excerpt);
    }
    if (build.diagnostics.empty() &&
        std::ranges::none_of(project.files, &ProjectFile::isOfReference))
        build.diagnostics.push_back({{name, 0}, excerpt});
    build.obstacle = name + " does not compile";
    return build;
}

}  // namespace assay
