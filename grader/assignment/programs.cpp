#include "assignment/programs.hpp"

#include <algorithm>

#include "assay/codec.hpp"
#include "assay/protocol.hpp"
#include "assignment/assignment.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "util/hex.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

bool names(const ProjectFile& user, const ProjectFile& used) {
    return &user != &used && namesIn(user.text).contains(fs::path(used.path).stem());
}

// A class that the program uses may have a main too.
void compileClassesNamedBy(const ProjectFile& user, Project& project) {
    for (ProjectFile& file : project.files) {
        if (file.use != Use::IfNeeded || !names(user, file)) continue;
        file.use = Use::Compiled;
        compileClassesNamedBy(file, project);
    }
}

}  // namespace

fs::path casesFolderOf(const Problem& problem) {
    return fs::path(Assignment::checksFolder) / problem.id / problem.program.value().cases;
}

std::optional<fs::path> judgePathOf(const Problem& problem) {
    if (!problem.program || problem.program->judge.empty()) return std::nullopt;
    return fs::path(Assignment::checksFolder) / problem.id / problem.program->judge;
}

bool isCaseOrJudge(const Rubric& rubric, const fs::path& file) {
    const auto liesIn = [&](const fs::path& place) {
        return file == place || file.string().starts_with((place / "").string());
    };
    return std::ranges::any_of(rubric.problems, [&](const Problem& problem) {
        const auto judge = judgePathOf(problem);
        return problem.program && (liesIn(casesFolderOf(problem)) || (judge && liesIn(*judge)));
    });
}

std::vector<const ProjectFile*> filesWithMain(const Problem& problem, const Project& project) {
    std::vector<const ProjectFile*> mains;
    for (const ProjectFile& file : project.files) {
        const bool isSource = file.use == Use::Compiled || file.use == Use::IfNeeded;
        if (problem.program && isSource && file.owner != FileOwner::Harness &&
            definesMain(file.text))
            mains.push_back(&file);
    }
    return mains;
}

const ProjectFile* mainFileOf(const Problem& problem, const Project& project) {
    const std::vector<const ProjectFile*> mains = filesWithMain(problem, project);
    if (mains.size() <= 1) return mains.empty() ? nullptr : mains[0];
    // The likeliest is tried first. The others may be old attempts, or helpers with a test.
    return std::ranges::min(mains, {}, [&](const ProjectFile* file) {
        const std::string name = lowerCase(fs::path(file->path).stem().string());
        const bool isHelper = std::ranges::any_of(
            project.files, [&](const ProjectFile& other) { return names(other, *file); });
        return std::tuple(file->use != Use::Compiled, name != lowerCase(problem.id), name != "main",
                          isHelper);
    });
}

Project withMainFile(const Problem& problem, Project project) {
    const ProjectFile* entry = mainFileOf(problem, project);
    if (entry == nullptr) return project;
    project.files[entry - project.files.data()].use = Use::Compiled;
    if (rowOf(project.language).references == References::ByClassName) compileNamedClasses(project);
    return project;
}

void compileNamedClasses(Project& project) {
    for (const ProjectFile& file : project.files) {
        if (file.use == Use::Compiled) compileClassesNamedBy(file, project);
    }
}

std::string launchOf(const Problem& problem, const Project& project) {
    if (!problem.program) return "";
    if (!problem.program->run.empty()) return problem.program->run;
    const ProjectFile* file = mainFileOf(problem, project);
    // The name is argv[0] too, so it must not depend on what a student called a file.
    const bool isNamed =
        file != nullptr && (rowOf(project.language).references == References::ByClassName ||
                            file->owner == FileOwner::Provided ||
                            has(problem.deliverableIn(project.language)->files, file->path));
    return rowOf(project.language).launcher +
           (isNamed ? fs::path(file->path).stem().string() : problem.id);
}

std::optional<program_run::Input> recordedRun(const std::vector<RecordedCall>& calls) {
    if (calls.empty() ||
        !isOneOf(calls.back().function, {protocol::programFunction, protocol::commandFunction}))
        return std::nullopt;
    const std::string bytes = fromHex(calls.back().argumentsHex);
    wire::Reader reader(bytes);
    reader.natural();  // The limit on output.
    reader.natural();  // How it is fed.
    program_run::Input input;
    wire::decode(reader, input);
    return input;
}

}  // namespace assay
