#include "toolchain/judge.hpp"

#include "assignment/programs.hpp"
#include "toolchain/compiler.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/recipe.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr int judgeAccepts = 42;
constexpr int judgeRejects = 43;
constexpr double judgeSeconds = 60;
constexpr std::size_t judgeMemoryMb = 2048;

std::vector<fs::path> judgeSources(const fs::path& root, const fs::path& place) {
    std::vector<fs::path> files;
    if (fs::is_regular_file(root / place)) files.push_back(place);
    if (fs::is_directory(root / place)) {
        for (const fs::path& file : filesUnder(root / place)) files.push_back(place / file);
    }
    std::erase_if(files, [](const fs::path& file) {
        return !isSourceFile(file.string()) ||
               languageOfFile(file.string())->toolkit != languages().front().toolkit;
    });
    return files;
}

}  // namespace

Judge::Judge(const Assignment& assignment, const Machine& machine, const Problem& problem)
    : machine_(machine),
      flags_(problem.program.value().judgeFlags),
      prepared_(fs::path(Assignment::preparedFolder) / (problem.id + ".judge")),
      program_(assignment.root() / prepared_) {
    if (assignment.isPrepared()) {
        hash_ = sha256(readFile(program_));
        return;
    }
    const fs::path place = judgePathOf(problem).value();
    if (judgeSources(assignment.root(), place).empty()) {
        refuseLine(assignment.rubric().path, problem.program->position,
                   format("the judge {} is not a {} source, nor a folder with one; write it, or "
                          "correct 'judge'",
                          place.string(), languages().front().title));
    }
    build(assignment, place);
}

void Judge::build(const Assignment& assignment, const fs::path& place) {
    const Compiler compiler(assignment, machine_, machine_.cxx());
    // Static, so that it runs wherever a kit does.
    Strings key = {compiler.identity()}, link = {compiler.path(), "-static", "-s", "-pthread"};
    std::vector<fs::path> read;
    for (const fs::path& source : judgeSources(assignment.root(), place)) {
        Strings flags = {"-O2", "-w"};
        if (languageOfFile(source.string()) == &languages().front())
            flags.emplace_back("-std=gnu++20");
        const Compiled object = compiler.object({source, flags});
        key.push_back(object.identity());
        link.push_back(object.folder / Compiler::objectName);
        for (const fs::path& file : object.assignmentFiles()) addOnce(read, file);
    }
    hash_ = hashOfFiles(assignment.root(), read);
    append(link, {"-o", "judge"});
    const Recipe recipe{{{link, format("the judge {} does not link", place.string())}}};
    program_ =
        machine_.cache().obtain("judge", recipe.key(key, machine_.cache()),
                                [&](const fs::path& folder) { recipe.follow(machine_, folder); }) /
        "judge";
}

Judge::Ruling Judge::rule(const std::string& input, const std::string& answer,
                          const std::string& output) const {
    // In the cache, which no submission can read.
    const FolderSlot slot(machine_.cache().workFolder() / "judging");
    const fs::path feedback = slot.path() / "feedback/";
    fs::create_directory(feedback);
    writeFile(slot.path() / "input", input);
    writeFile(slot.path() / "answer", answer);

    Policy policy;
    policy.folder = slot.path();
    policy.command = {program_, slot.path() / "input", slot.path() / "answer", feedback};
    append(policy.command, flags_);
    Strings command = {installation::jail()};
    append(command, policy.toArguments());
    const Finished finished =
        run(command, output, WatchLimits{judgeSeconds, judgeSeconds, judgeMemoryMb * mebibyte, {}});
    if (finished.overrun != Overrun::None) throw GraderError("the judge ran out of time or memory");
    if (finished.status != judgeAccepts && finished.status != judgeRejects) {
        throw GraderError(
            trim(format("the judge ended with status {}, not {} (right) or {} "
                        "(wrong) {}",
                        finished.status, judgeAccepts, judgeRejects,
                        shorten(printableLine(finished.errors), 300))));
    }
    if (fs::exists(feedback / "score.txt") || fs::exists(feedback / "score_multiplier.txt"))
        throw GraderError("the judge gives a score, but a case can only be right or wrong");
    return {finished.status == judgeAccepts,
            trim(readIfPresent(feedback / "teammessage.txt").value_or(""))};
}

void Judge::pack(const fs::path& target) const { copyFile(program_, target / prepared_); }

}  // namespace assay
