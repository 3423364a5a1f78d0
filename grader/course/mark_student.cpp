#include "course/mark_student.hpp"

#include "course/attempt_choice.hpp"
#include "course/decisions.hpp"
#include "intake/file_names.hpp"
#include "source/description.hpp"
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

void dropStubText(ProblemResult& marks, const TemplateFiles& given) {
    for (CriterionResult& criterion : marks.criteria) {
        if (!criterion.analysis) continue;
        Strings stubs;
        for (const SourceFile& file : marks.sources) {
            if (const auto stub = given.stubs.find(baseName(file.name)); stub != given.stubs.end())
                stubs.push_back(stub->second);
        }
        criterion.analysis->description = withoutStubText(criterion.analysis->description, stubs);
    }
}

}  // namespace

Marking::Marking(const Grader& grader, const Scope& scope, Student student,
                 std::optional<Record> stored)
    : grader_(grader),
      scope_(scope),
      record_{std::move(student), {}, grader.provenance()},
      stored_(std::move(stored)) {
    findVersions({});
    if (const auto kept = sourcesLeftOut(); !kept.empty()) findVersions(kept);
}

void Marking::findVersions(const std::vector<SubmittedSource>& kept) {
    record_.versions.clear();
    answers_.clear();
    Submission work;
    for (std::size_t number = 1; number <= record_.student.attempts.size(); ++number) {
        Attempt& attempt = record_.student.attempts[number - 1];
        if (attempt.origin == Origin::Commit) work.sources.clear();  // A commit holds everything.
        if (number == 1) work.sources = kept;
        append(work.sources, readAttempt(attempt, number, grader_.assignment()));
        addVersions(work, number);
    }
}

// A download of just the part that is regraded leaves the other answers as they were.
std::vector<SubmittedSource> Marking::sourcesLeftOut() const {
    std::vector<SubmittedSource> sources;
    for (const Problem& problem : scope_.covered.problems) {
        const Version* kept = storedMarks(problem.id, std::nullopt);
        if (kept == nullptr || has(scope_.selected, problem.id) ||
            findBy(record_.versions, &Version::problem, problem.id) != nullptr)
            continue;
        for (const SourceFile& file : kept->files) {
            const auto holdsIt = [&](const Attempt& attempt) {
                return findBy(attempt.contents, &ListedFile::path, file.path) != nullptr;
            };
            if (std::ranges::none_of(record_.student.attempts, holdsIt) &&
                findBy(sources, &SubmittedSource::path, file.path) == nullptr)
                sources.push_back({.path = file.path,
                                   .text = file.text,
                                   .attempt = 1,
                                   .isBinary = file.use == Use::Binary});
        }
    }
    return sources;
}

void Marking::addVersions(const Submission& work, std::size_t attempt) {
    std::vector<Attempt>& attempts = record_.student.attempts;
    for (const Problem& problem : scope_.covered.problems) {
        Grader::Task task = grader_.taskFor(problem, work);
        for (const SourceFile& file : task.answer.files) {
            if (ListedFile* listed =
                    findBy(attempts[file.attempt - 1].contents, &ListedFile::path, file.path))
                listed->isRecognised = true;
        }
        const auto isNew = [&](const SourceFile* file) { return file->attempt == attempt; };
        if (task.answer.files.empty() || std::ranges::none_of(filesOf(task), isNew)) continue;
        // The same answer again is no new work, and so cannot make it late.
        const std::string hash = hashOf(task);
        const auto before = versionAt(record_, problem.id, attempt);
        if (before && record_.versions[*before].hash == hash &&
            attempts[attempt - 1].origin != Origin::Instructor)
            continue;
        record_.versions.push_back({problem.id, attempt, hash});
        answers_.push_back(std::move(task));
    }
}

const Version* Marking::storedMarks(const std::string& problem,
                                    const std::optional<std::string>& hash) const {
    const Version* found = nullptr;
    for (std::size_t index = 0; stored_ && index < stored_->versions.size(); ++index) {
        const Version& version = stored_->versions[index];
        if (version.problem == problem && version.marks && !version.marks->hasError() &&
            (!hash || version.hash == hash))
            found = &version;
    }
    return found;
}

// If only the scoring has changed, the answer is marked again, from evidence that is cached.
bool Marking::keepStoredMarks(Version& version) {
    const Version* kept = storedMarks(version.problem, version.hash);
    if (kept == nullptr) return false;
    const std::string& checks = scope_.checks.at(version.problem);
    const bool hasOtherChecks = !kept->checks.empty() && !checks.empty() && kept->checks != checks;
    if (!hasOtherChecks && kept->scoring != scope_.scoring.at(version.problem)) return false;
    const std::size_t attempt = version.attempt;
    version = *kept;
    version.attempt = attempt;
    version.isOutdated = hasOtherChecks;
    return true;
}

std::vector<Grader::Task> Marking::tasks(const Manifest& manifest, StudentHistory history) {
    std::vector<Grader::Task> tasks;
    const Decisions decided = decisionsOn(record_, manifest, history);
    for (const std::size_t attempt : eligibleAttempts(record_, decided, manifest.rules)) {
        for (const Problem& problem : scope_.covered.problems) {
            const auto index = versionAt(record_, problem.id, attempt);
            if (!index || has(graded_, *index) || record_.versions[*index].marks) continue;
            if (!has(scope_.selected, problem.id) && keepStoredMarks(record_.versions[*index]))
                continue;
            graded_.push_back(*index);
            tasks.push_back(std::move(answers_[*index]));
        }
    }
    answers_.clear();
    return tasks;
}

Record Marking::finish(std::vector<ProblemResult> marks) && {
    for (std::size_t task = 0; task < marks.size(); ++task) {
        Version& version = record_.versions[graded_[task]];
        version.checks = scope_.checks.at(version.problem);
        version.scoring = scope_.scoring.at(version.problem);
        dropStubText(marks[task], grader_.assignment().givenByName());
        version.files = std::exchange(marks[task].sources, {});
        version.marks = std::move(marks[task]);
    }
    if (stored_) record_.keepAnswersOf(*stored_);
    return std::move(record_);
}

}  // namespace assay
