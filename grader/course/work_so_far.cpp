#include "course/work_so_far.hpp"

#include <set>
#include <utility>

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
    if (std::exchange(work.overlay.answers[task.problem->id], hash) == hash &&
        attempts[attempt - 1].origin != Origin::Instructor)
        return;
    work.versions.push_back({task.problem->id, attempt, hash});
    work.answers.push_back(std::move(task));
}

void noteAttemptsUsed(const Answer& answer, std::set<std::size_t>& used) {
    for (const SourceFile& file : answer.files) used.insert(file.attempt);
    for (const Answer& rival : answer.rivals) noteAttemptsUsed(rival, used);
}

}  // namespace

WorkSoFar layAttempts(std::vector<Attempt>& attempts, const Assignment& assignment,
                      const Rubric& whole, const std::vector<Problem>& problems,
                      const std::vector<SubmittedSource>& kept, Overlay laid) {
    WorkSoFar work{std::move(laid)};
    std::vector<SubmittedSource>& sources = work.submission.sources;
    std::set<std::size_t> used;
    const auto answerTo = [&](const Problem& problem) {
        Answer answer = assignment.answerTo(problem, work.submission);
        noteAttemptsUsed(answer, used);
        return answer;
    };
    auto& inPlay = work.overlay.inPlay;
    std::vector<std::size_t> playing = inPlay.empty() ? std::vector<std::size_t>() : inPlay.back();
    for (const std::size_t number : playing)
        append(sources, readAttempt(attempts[number - 1], number, assignment));
    for (std::size_t number = inPlay.size() + 1; number <= attempts.size(); ++number) {
        Attempt& attempt = attempts[number - 1];
        if (attempt.origin == Origin::Commit) sources.clear();  // A commit holds everything.
        if (number == 1) sources = kept;
        append(sources, readAttempt(attempt, number, assignment));
        playing.push_back(number);
        used = {number - 1, number};
        for (const Problem& problem : problems)
            addVersion(work, attempts, number, Grader::taskFor(whole, problem, answerTo));
        // An inbox may hold hundreds of attempts, so an attempt's files are dropped once no answer
        // uses them and it is not among the last two.
        if (attempt.sender.lms == Lms::Inbox) {
            for (const Problem& problem : whole.problems) {
                if (findBy(problems, &Problem::id, problem.id) == nullptr) answerTo(problem);
            }
            std::erase_if(playing, [&](std::size_t one) { return !used.contains(one); });
            std::erase_if(sources, [&](const SubmittedSource& source) {
                return !used.contains(source.attempt);
            });
        }
        inPlay.push_back(playing);
    }
    return work;
}

}  // namespace assay
