#include "course/migration/migrate_folder.hpp"

#include "course/decisions.hpp"
#include "course/export/lms_marks.hpp"
#include "course/finish_result.hpp"
#include "course/marks/marks_folder.hpp"
#include "course/migration/old_doubts.hpp"
#include "course/migration/old_results.hpp"
#include "course/stored_class.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// An old folder has no history, so it is rebuilt from the published result.
void learnFromResult(const Result& result, StudentHistory& history) {
    history.total = markOf(result);
    Doubts shown = history.doubts;
    for (const Doubt& sentence : result.withheld) {
        const Doubt doubt = doubtFromSentence(sentence.sentence());
        if (doubt.kind == DoubtKind::AroseAfterConfirming)
            history.offer = {doubt.subject.at(0), shown};
        addOnce(shown, doubt);
    }
}

// A decision named no attempt, and so is about the work that this result showed.
void noteShownWork(const Record& record, const Result& result, const Manifest& manifest,
                   StudentHistory& history) {
    const Student& student = record.student;
    const Rules& rules = manifest.rules;
    std::size_t counted = 1;
    for (const ProblemResult& problem : result.problems) {
        if (problem.attempt > counted && problem.attempt <= student.attempts.size() &&
            student.attempts[problem.attempt - 1].origin != Origin::Instructor)
            counted = problem.attempt;
    }
    // A result does not say which attempts a correction took the place of.
    if (findBy(student.attempts, &Attempt::origin, Origin::Instructor) != nullptr)
        counted = eligibleAttempts(record, {manifest.decidedFor(history.key)}, rules).back();
    noteShown(student, counted, history);
    // Release 1.0 kept only the graded files, so the same hand-in may come again with another id.
    if (rules.latenessIsFixed) history.attempts.clear();
}

// Nothing was kept of a clone's other commits, so any other deadline needs it read again.
void noteCommitsRead(Student& student, const Override& decided, const LatePolicy& policy) {
    const Instant deadline = dueTimeOf(student, decided, policy) + policy.grace;
    const auto newest =
        std::find_if(student.attempts.rbegin(), student.attempts.rend(),
                     [](const Attempt& one) { return one.origin == Origin::Commit; });
    if (newest == student.attempts.rend() || newest->readFrom || newest->readUntil) return;
    newest->readFrom = Timestamp{deadline.time_since_epoch(), std::chrono::seconds(0)};
    newest->readUntil =
        Timestamp{deadline.time_since_epoch() + std::chrono::seconds(1), std::chrono::seconds(0)};
}

void migrateClones(const fs::path& folder, std::map<std::string, Record>& records,
                   Manifest manifest) {
    if (!manifest.atDueTime || !manifest.rules.late) return;
    std::vector<Student> students = manifest.absent;
    for (const auto& [key, record] : records) students.push_back(record.student);
    manifest.marks = readMarks(folder, students);
    for (auto& [key, record] : records)
        noteCommitsRead(record.student, manifest.decidedFor(key), *manifest.rules.late);
}

}  // namespace

std::map<std::string, Record> migrateFolder(const fs::path& folder, Manifest& manifest) {
    std::map<std::string, Record> records;
    if (manifest.rules.unanswered.empty()) records = migrateResults(folder, manifest);
    migrateDoubts(manifest);
    for (StudentHistory& history : manifest.history) {
        if (!has(manifest.students, history.key)) continue;
        if (auto record = readRecord(folder, history.key))
            migrateDoubts(records[history.key] = std::move(*record));
        const auto result =
            resultFromJson(readIfPresent(folder / resultFile(history.key)).value_or(""));
        if (!result) continue;
        learnFromResult(*result, history);
        const auto record = records.find(history.key);
        if (record == records.end()) continue;
        const Student& student = record->second.student;
        noteShownWork(record->second, *result, manifest, history);
        // Only a comment shows that Blackboard's export had the column for them.
        if (!student.lmsRecord().feedback.empty()) manifest.gradebook.hasComments = true;
    }
    migrateClones(folder, records, manifest);
    if (!manifest.editedOverrides) attributeOverrides(folder, records, manifest);
    // The time of the run was not kept, so it may have been as late as now.
    manifest.ranAfterDue = dueTimeHasPassed({}, manifest);
    manifest.format = Manifest::currentFormat;
    return records;
}

}  // namespace assay
