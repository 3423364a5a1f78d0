#include "course/work_so_far.hpp"

#include "intake/file_names.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// A change to a problem that this one requires can change its marks too.
std::vector<const SourceFile*> filesOf(const Grader::Task& task) {
    std::vector<const SourceFile*> files;
    files.reserve(task.answer.files.size());
    for (const SourceFile& file : task.answer.files) files.push_back(&file);
    for (const auto& [problem, answer] : task.required) {
        for (const SourceFile& file : answer.files) files.push_back(&file);
    }
    return files;
}

std::string hashOf(const Grader::Task& task) {
    std::map<std::string, std::string> files;
    for (const SourceFile* file : filesOf(task)) files.try_emplace(file->name, sha256(file->text));
    return hashOfAnswer(files);
}

// Notes what an attempt holds, and gives its sources.
std::vector<SubmittedSource> readAttempt(Attempt& attempt, std::size_t number,
                                         const Assignment& assignment) {
    const TemplateFiles& given = assignment.givenByName();
    Submission read =
        readSubmission(std::vector<StoredFile>(attempt.files.begin(), attempt.files.end()),
                       assignment.rubric().documents());
    for (const Doubt& refusal : read.refusals) addOnce(attempt.refusals, refusal);
    attempt.contents.clear();
    for (SubmittedSource& source : read.sources) {
        source.attempt = number;
        const auto provided = given.provided.find(baseName(source.path));
        const bool isProvided = provided != given.provided.end();
        if (isProvided && trim(provided->second) == trim(source.text)) continue;
        attempt.contents.push_back({source.path, sha256(source.text).substr(0, 12),
                                    isProvided || given.stubs.contains(baseName(source.path))});
    }
    for (const std::string& path : read.otherFiles) attempt.contents.push_back({path});
    return std::move(read.sources);
}

void addVersion(WorkSoFar& work, std::vector<Attempt>& attempts, std::size_t attempt,
                Grader::Task task) {
    for (const SourceFile& file : task.answer.files) {
        if (ListedFile* listed =
                findBy(attempts[file.attempt - 1].contents, &ListedFile::path, file.path))
            listed->isRecognised = true;
    }
    const auto isNew = [&](const SourceFile* file) { return file->attempt == attempt; };
    if (task.answer.files.empty() || std::ranges::none_of(filesOf(task), isNew)) return;
    // The same answer again is no new work, and so cannot make it late.
    const std::string hash = hashOf(task);
    const auto before =
        std::find_if(work.versions.rbegin(), work.versions.rend(),
                     [&](const Version& version) { return version.problem == task.problem->id; });
    if (before != work.versions.rend() && before->hash == hash &&
        attempts[attempt - 1].origin != Origin::Instructor)
        return;
    work.versions.push_back({task.problem->id, attempt, hash});
    work.answers.push_back(std::move(task));
}

}  // namespace

WorkSoFar layAttempts(std::vector<Attempt>& attempts, const Assignment& assignment,
                      const Rubric& whole, const std::vector<Problem>& problems,
                      const std::vector<SubmittedSource>& kept) {
    WorkSoFar work;
    std::vector<SubmittedSource>& sources = work.submission.sources;
    const auto answerTo = [&](const Problem& problem) {
        return assignment.answerTo(problem, work.submission);
    };
    for (std::size_t number = 1; number <= attempts.size(); ++number) {
        Attempt& attempt = attempts[number - 1];
        if (attempt.origin == Origin::Commit) sources.clear();  // A commit holds everything.
        if (number == 1) sources = kept;
        append(sources, readAttempt(attempt, number, assignment));
        for (const Problem& problem : problems)
            addVersion(work, attempts, number, Grader::taskFor(whole, problem, answerTo));
    }
    return work;
}

}  // namespace assay
