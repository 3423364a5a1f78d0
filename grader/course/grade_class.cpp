#include "course/grade_class.hpp"

#include <set>

#include "course/export/lms_marks.hpp"
#include "course/gather_class.hpp"
#include "course/inbox/inbox.hpp"
#include "course/mark_student.hpp"
#include "course/marks/marks_folder.hpp"
#include "course/time_zone.hpp"
#include "intake/obstacles.hpp"
#include "report/progress.hpp"
#include "score/score.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Rules rulesOf(const Grader& grader, const Scope& scope) {
    const Rubric& whole = grader.wholeRubric();
    Rules rules{whole.late, whole.published, {}, {}, grader.provenance()};
    for (const Problem& problem : whole.problems) {
        for (const Criterion& criterion : problem.criteria)
            rules.criteria.push_back(
                {criterion.id, criterion.points, criterion.manual, criterion.deductions});
    }
    for (const Problem& problem : scope.covered.problems)
        rules.unanswered.push_back(
            scoreProblem({problem, {}, findObstacle(problem, {}).value_or(Evidence())}));
    rules.checks = scope.checks;
    return rules;
}

// Everything that the shares of one run must agree on. So far, the manifest has the download's
// hash.
std::string hashInputs(const Grader& grader, const Scope& scope, const Manifest& manifest,
                       const std::vector<Student>& students) {
    Hasher hasher;
    hasher
        .add({manifest.inputsHash, grader.rubric().hash, json::write(manifest.overrides),
              json::write(manifest.gradebook)})
        .add(criteriaIn(scope.covered));
    for (const Problem& problem : scope.covered.problems) hasher.add(grader.checksHash(problem));
    for (const Student& student : students)
        hasher.add({student.identity.key, student.identity.name, student.team});
    return hasher.hex();
}

void checkRequest(const ClassRequest& request) {
    const fs::path& output = request.output.folder;
    if (isWithin(request.source, output))
        throw InputError(output.string() +
                         ": holds the submissions themselves; name another folder for the results");
    for (const fs::path& input : {request.roster, request.groups, request.output.overrides})
        OutputFolder::refuseToOverwrite(output, input);
    if (request.batch == Batch::Added && request.shard.count > 1)
        throw InputError(
            "--add needs the whole class, not a shard; merge the shards, and add to that folder");
}

// Team-mates go last, and so find their team's answers graded already.
std::vector<Student*> gradingOrder(std::vector<Student>& students) {
    std::vector<Student*> order, mates;
    std::set<std::string> seen;
    for (Student& student : students) {
        if (!student.attempts.empty())
            (seen.insert(student.attempts.back().hash).second ? order : mates).push_back(&student);
    }
    append(order, mates);
    return order;
}

// Writes a record for each student with work, and gives the reasons for which the grader failed.
Strings markStudents(Grader& grader, const Scope& scope, std::vector<Student>& students,
                     const OutputFolder& folder, Manifest& manifest) {
    const std::vector<Student*> order = gradingOrder(students);
    std::vector<std::unique_ptr<Marking>> markings(order.size());
    std::mutex mutex;
    std::set<std::string> errors, stale;
    Progress progress("Graded", order.size());
    grader.gradeEach(
        order.size(),
        [&](std::size_t index) {
            const Student& student = *order[index];
            markings[index] =
                std::make_unique<Marking>(grader, scope, student, folder.storedRecord(student));
            return markings[index]->tasks(manifest, folder.historyOf(student));
        },
        [&](std::size_t index, std::vector<ProblemResult> marks) {
            const Student& student = *order[index];
            const std::unique_ptr<Marking> marking = std::move(markings[index]);
            const Strings reasons = Result{.problems = marks}.errors();
            std::optional<Record> earlier = marking->stored();
            Record record = std::move(*marking).finish(std::move(marks));
            if (!reasons.empty() && earlier && !earlier->hasError() && !earlier->versions.empty()) {
                record = std::move(*earlier);
                record.student.identity = student.identity;
                record.student.listed = student.listed;
                record.student.formerKeys = student.formerKeys;
                const std::lock_guard lock(mutex);
                stale.insert(student.identity.key);
                errors.insert(reasons.begin(), reasons.end());
            }
            folder.writeRecord(std::move(record));
            progress.advance(student.identity.key);
        });
    manifest.stale.assign(stale.begin(), stale.end());
    return {errors.begin(), errors.end()};
}

// Notes in the inbox which output folder its server reads extensions and marks from. The first
// folder stays noted, so that a trial run changes nothing, unless another is published before it.
void noteResultsIn(const fs::path& inbox, const fs::path& results, ClassReport& report) {
    const fs::path noted = trim(readIfPresent(Inbox::resultsNote(inbox)).value_or(""));
    const Rules& rules = report.manifest.rules;
    std::error_code gone;
    if (fs::exists(noted / "run.json", gone) && !noted.empty() &&
        !fs::equivalent(noted, results, gone)) {
        const auto other = readManifest(noted);
        if (!rules.published || coversOnlyPart(rules) || (other && other->rules.published)) {
            report.notices.push_back(
                format("Students' links go by {}, not by this folder; to change that, serve with "
                       "--results.",
                       noted.string()));
            return;
        }
    }
    try {
        writeAtomically(Inbox::resultsNote(inbox), results.string() + "\n");
        if (rules.published)
            report.notices.emplace_back(
                "The rubric says `published`, so students' links now show the marks that are "
                "complete and ready.");
    } catch (const GraderError& error) {
        report.notices.push_back(std::string("Students' links cannot show these marks: ") +
                                 error.what());
    }
}

}  // namespace

ClassReport gradeClass(Grader& grader, const ClassRequest& request) {
    checkTimeZone(grader.rubric());
    checkRequest(request);
    const OutputFolder folder(request.output.folder, request.shard);
    const Scope scope =
        scopeOf(grader, folder.previous() ? &folder.previous()->manifest().rules : nullptr);
    Manifest manifest{.title = grader.rubric().title,
                      .shard = request.shard,
                      .replacesLmsMarks = request.output.replacesLmsMarks,
                      .rules = rulesOf(grader, scope)};
    const FolderSlot scratch(grader.machine().cache().workFolder());
    std::vector<Student> students =
        gatherClass(request, folder.previous(), scratch.path(), manifest);
    manifest.inputsHash = hashInputs(grader, scope, manifest, students);

    const Sandbox& sandbox = grader.machine().sandbox();
    for (const fs::path& secret : {request.source, request.output.folder, request.roster,
                                   request.groups, request.output.overridesFile()})
        sandbox.hide(secret);
    for (const std::string& file : manifest.namedOverrides) sandbox.hide(file);
    for (const auto& [key, decided] : manifest.overrides.students)
        sandbox.hide(decided.submissionPath);

    const std::vector<Student> wholeClass =
        request.shard.count > 1 ? students : std::vector<Student>();
    std::erase_if(students, [&](const Student& student) {
        return !request.shard.holds(student.identity.key);
    });
    const Strings errors = markStudents(grader, scope, students, folder, manifest);
    // Again, as a review may have gone on meanwhile.
    manifest.marks = readMarks(folder.path(), wholeClass.empty() ? students : wholeClass);
    for (Student& student : students) {
        manifest.students.push_back(student.identity.key);
        if (student.attempts.empty()) manifest.absent.push_back(std::move(student));
    }
    ClassReport report = publish(folder, std::move(manifest), grader.machine().jobs());
    for (const std::string& error : errors) addOnce(report.errors, error);
    if (Inbox::isAt(request.source) && request.shard.count == 1)
        noteResultsIn(request.source, folder.path(), report);
    return report;
}

}  // namespace assay
