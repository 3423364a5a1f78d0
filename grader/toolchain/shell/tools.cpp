#include "toolchain/shell/tools.hpp"

#include <sys/stat.h>

#include "assignment/command_files.hpp"
#include "calls/tool_output.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::shell {
namespace {

void addStateOf(const fs::path& path, Strings& states) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return;
    states.push_back(format("{} {} {} {}.{}", path.string(), status.st_mode, status.st_size,
                            status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

[[noreturn]] void throwAbsent(const std::string& tool) {
    throw GraderError(
        format("the checks need {}, which is not installed on this machine; install it", tool));
}

}  // namespace

Strings programsOf(const std::string& line) {
    static const Pattern start(R"((?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*([A-Za-z_][\w.+-]*)(?:$|[ \t]))");
    Strings names;
    for (const Match& match : start.searchAll(line)) addOnce(names, match[1]);
    return names;
}

std::vector<fs::path> toolsOutsideSystem(const Rubric& rubric) {
    std::vector<fs::path> tools;
    for (const Problem& problem : rubric.problems) {
        for (const std::string& name : programsOf(join(problem.commandLines(), "\n"))) {
            const auto isIn = [&](const char* folder) {
                return fs::exists(fs::path(folder) / name);
            };
            if (std::ranges::any_of(systemPath, isIn)) continue;
            if (const auto tool = findProgram(name); tool && !isWithin(*tool, rubric.folder()))
                addOnce(tools, *tool);
        }
    }
    return tools;
}

bool isInstalled(const Sandbox& sandbox, const std::string& program) {
    return std::ranges::any_of(sandbox.searchPath(), [&](const std::string& folder) {
        return findProgram(format("{}/{}", folder, program)).has_value();
    });
}

std::string identityOfTools(const Sandbox& sandbox) {
    Strings states;
    addStateOf("/var/lib/dpkg/status", states);
    for (const fs::path folder : sandbox.searchPath()) {
        if (fs::is_symlink(folder) && folder == "/bin") continue;
        for (const fs::path& program : entriesOf(folder)) addStateOf(program, states);
        // Where pip installs.
        for (const fs::path& library : entriesOf(folder.parent_path() / "lib")) {
            if (!library.filename().string().starts_with("python")) continue;
            for (const char* name : {"dist-packages", "site-packages"})
                addStateOf(library / name, states);
        }
    }
    std::ranges::sort(states);
    return Hasher().add(states).hex();
}

void requireStarted(const Sandbox& sandbox, const std::string& line, const std::string& output) {
    for (const std::string& program : absentProgramsIn(output)) {
        if (has(programsOf(line), program) && !isInstalled(sandbox, program)) throwAbsent(program);
    }
}

NeededTools::NeededTools(const Assignment& assignment, const Machine& machine,
                         const Problem& problem)
    : machine_(machine) {
    Strings texts = problem.commandLines();
    append(texts, assignment.rubric().packages);
    std::map<std::string, fs::path> files =
        givenFilesOf(assignment, problem, problem.deliverables[0].language);
    for (const CourseCommand& command : problem.commands)
        files.merge(filesOf(assignment, problem, command));
    for (const auto& [path, file] : files) {
        if (fs::file_size(assignment.root() / file) < mebibyte)
            texts.push_back(readFile(assignment.root() / file));
    }
    static const Pattern program(R"([\w.+-]+)"), name(R"(\w+)");
    const std::string all = join(texts, "\n");
    for (const Pattern* word : {&program, &name}) {
        for (const Match& match : word->searchAll(all)) words_.insert(match[0]);
    }
    // A test may import a file that the student has not handed in.
    Strings own = problem.deliverables[0].files;
    for (const SourceFile& file : assignment.referenceAnswer(problem).files)
        own.push_back(file.name);
    for (const std::string& path : own) {
        for (const fs::path& part : fs::path(path)) words_.erase(part.stem());
    }
}

void NeededTools::require(const std::string& program) const {
    if (!isInstalled(machine_.sandbox(), program)) throwAbsent(program);
}

// An answer can print such a message too, so the machine is asked.
Doubts NeededTools::judgeModules(const std::string& output) const {
    Doubts doubts;
    for (const std::string& name : absentModulesIn(output)) {
        const bool isThere = modules_.get(name, [&] {
            return runInFolder(machine_, {}, format("python3 -c 'import {}'", name)).succeeded();
        });
        if (isThere) continue;
        if (words_.contains(name)) throwAbsent("the Python module " + name);
        doubts.push_back({DoubtKind::AbsentModule, {name}});
    }
    return doubts;
}

void NeededTools::judge(const Problem& problem, Subject subject,
                        const std::vector<CheckOutcome>& calibration, Evidence& evidence) const {
    Strings said;
    for (const Diagnostic& diagnostic : evidence.diagnostics) said.push_back(diagnostic.message);
    for (CheckOutcome& outcome : evidence.checks) {
        std::erase_if(outcome.programs, [&](const std::string& program) {
            return subject == Subject::Submission || !words_.contains(program) ||
                   !isInstalled(machine_.sandbox(), program);
        });
        if (outcome.verdict != Verdict::Failed) continue;
        const Failure& failure = outcome.failure;
        const std::string own = join({failure.message, failure.difference, failure.output}, "\n");
        for (const Doubt& doubt : judgeModules(own)) {
            const bool isShown = problem.visibilityOf(outcome.name) == Visibility::Visible;
            addOnce(outcome.flags, isShown ? doubt : Doubt{doubt.kind, {"…"}});
        }
        said.push_back(own);
    }
    if (said.empty() && evidence.obstacle.empty()) return;
    for (const CheckOutcome& outcome : calibration) {
        for (const std::string& program : outcome.programs) require(program);
    }
    const std::string all = join(said, "\n");
    requireStarted(machine_.sandbox(), join(problem.commandLines(), "\n"), all);
    if (!evidence.obstacle.empty()) judgeModules(all);
    // A student's shell may be meant to say that a command is not found.
    if (subject == Subject::Submission && evidence.obstacle.empty()) return;
    for (const std::string& program : absentProgramsIn(all)) {
        if (words_.contains(program)) require(program);
    }
}

}  // namespace assay::shell
