#include "course/mark_student.hpp"

#include "course/attempt_choice.hpp"
#include "course/decisions.hpp"
#include "course/work_so_far.hpp"
#include "intake/file_names.hpp"
#include "source/description.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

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
    WorkSoFar work = layAttempts(record_.student.attempts, grader_.assignment(),
                                 grader_.wholeRubric(), scope_.covered.problems, kept);
    record_.versions = std::move(work.versions);
    answers_ = std::move(work.answers);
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
