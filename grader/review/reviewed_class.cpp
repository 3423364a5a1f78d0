#include "review/reviewed_class.hpp"

#include <algorithm>
#include <utility>

#include "course/attempt_choice.hpp"
#include "course/attention.hpp"
#include "course/contender.hpp"
#include "course/finish_result.hpp"
#include "course/follow_overrides.hpp"
#include "course/marks/apply_marks.hpp"
#include "course/publish.hpp"
#include "review/same_code.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/parallel.hpp"

namespace assay {
namespace {

std::string stampOfRun(const fs::path& folder) { return stampOfFile(folder / "run.json"); }

// The manifest is written before the class's files, and a kill can fall between them.
bool wasCutShort(const Manifest& manifest, const fs::path& folder) {
    return !manifest.marksHash.empty() &&
           std::ranges::any_of(manifest.files, [&](const auto& file) {
               return sha256(readIfPresent(folder / file.first).value_or("")) != file.second;
           });
}

bool isToBeMarked(const Result& result, const Rules& rules) {
    return result.standing != Standing::Excused &&
           std::ranges::any_of(rules.criteria, [&](const CriterionRule& rule) {
               const ProblemResult* problem =
                   findBy(result.problems, &ProblemResult::id, split(rule.id, ".")[0]);
               return rule.manual && problem != nullptr && !problem->file.empty() &&
                      findBy(problem->criteria, &CriterionResult::id, rule.id) != nullptr;
           });
}

}  // namespace

ReviewedClass::ReviewedClass(const fs::path& folder) : folder_(folder), marksFolder_(folder) {
    load();
}

void ReviewedClass::load() {
    const std::string stamp = stampOfRun(folder_);
    std::optional<StoredClass> stored = StoredClass::open(folder_);
    if (!stored)
        throw InputError(folder_.string() +
                         ": holds no finished run; name the folder that `assay grade -o` wrote");
    Manifest manifest = stored->manifest();
    std::vector<Student> students = stored->students();
    std::ranges::sort(students, {}, [](const Student& one) { return lowerCase(one.identity.key); });
    std::set<std::string> lost(manifest.students.begin(), manifest.students.end());
    for (const Student& student : students) lost.erase(student.identity.key);
    if (!lost.empty())
        throw InputError((folder_ / recordFile(*lost.begin())).string() +
                         ": is missing; run `assay grade` on this folder again");
    const bool isEdited = followOverrides(manifest, folder_, students);
    marksFolder_.refresh();
    manifest.marks = marksFolder_.marksOf(students);

    unpublished_ =
        isEdited || manifest.marks.hash() != manifest.marksHash || wasCutShort(manifest, folder_);
    stored_ = std::move(stored);
    manifest_ = std::move(manifest);
    students_ = std::move(students);
    // Release 1.1 did not store team-mates, so they are worked out again. Not in a shard, which has
    // only some of a team's members.
    if (manifest_.shard.count == 1) noteTeamMates(students_);
    names_ = {};
    for (const Student& student : students_) names_.add(student.identity, student.team);
    members_.assign(students_.size(), {});
    byKey_.clear();
    byId_.clear();
    histories_.clear();
    for (std::size_t index = 0; index < students_.size(); ++index) {
        const std::string& key = members_[index].result.student.key = students_[index].identity.key;
        byKey_[key] = byId_[members_[index].id = sha256(key).substr(0, 12)] = index;
        const StudentHistory* history = stored_->historyOf(students_[index]);
        histories_[key] = history != nullptr ? *history : StudentHistory{key};
    }
    summarise(everyone());
    runStamp_ = stamp;
}

std::set<std::string> ReviewedClass::everyone() const {
    return {manifest_.students.begin(), manifest_.students.end()};
}

void ReviewedClass::followRun() {
    if (isPublishing_) return;
    if (stampOfRun(folder_) != runStamp_) return load();
    if (!followOverrides(manifest_, folder_, students_)) return;
    unpublished_ = true;
    summarise(everyone());
}

void ReviewedClass::followMarks() {
    if (!marksFolder_.refresh()) return;
    const bool hadLooseWork = manifest_.hasLooseWork();
    const Marks before = std::exchange(manifest_.marks, marksFolder_.marksOf(students_));
    std::set<std::string> keys = everyone();
    std::erase_if(
        keys, [&](const std::string& key) { return before.of(key) == manifest_.marks.of(key); });
    unpublished_ = unpublished_ || before.hash() != manifest_.marks.hash();
    summariseAfter(before.definitions, hadLooseWork, std::move(keys));
}

// Two things reach beyond the students whose own marks changed: a deduction, and loose work.
void ReviewedClass::summariseAfter(const ChangeLog& definitions, bool hadLooseWork,
                                   std::set<std::string> keys) {
    std::set<std::string> redefined;
    for (const auto& [one, other] :
         {std::pair(&definitions, &std::as_const(manifest_).marks.definitions),
          std::pair(&std::as_const(manifest_).marks.definitions, &definitions)}) {
        for (const Change& change : one->all()) {
            if (has(other->all(), change)) continue;
            const Change* undone = change.kind == ChangeKind::Undo
                                       ? findBy(one->all(), &Change::id, change.item)
                                       : nullptr;
            redefined.insert((undone != nullptr ? *undone : change).item);
        }
    }
    const auto isRedefined = [&](const Change& change) { return redefined.contains(change.item); };
    for (const auto& [key, log] : manifest_.marks.students) {
        if (!redefined.empty() && std::ranges::any_of(log.all(), isRedefined)) keys.insert(key);
    }
    if (hadLooseWork != manifest_.hasLooseWork()) {
        for (const Student& student : manifest_.absent) keys.insert(student.identity.key);
    }
    summarise(keys);
}

const ClassMember& ReviewedClass::member(const std::string& id) const {
    const auto found = byId_.find(id);
    if (found == byId_.end())
        throw InputError(
            "that student is not in the class as it was last graded; go back to the list");
    return members_[found->second];
}

StudentWork ReviewedClass::workOf(const std::string& key) const {
    const Student& student = students_[byKey_.at(key)];
    std::optional<Record> record =
        student.attempts.empty() ? Record{student} : stored_->record(key);
    if (!record)
        throw InputError((folder_ / recordFile(key)).string() +
                         ": is missing; let `assay grade` finish, or run it again");
    StudentWork work{std::move(*record)};
    StudentHistory history = histories_.at(key);
    work.decided = decisionsOn(work.record, manifest_, history);
    work.result = finishForClass(work.record, manifest_, history);
    if (has(manifest_.stale, key)) work.result.withheld.push_back({DoubtKind::RegradeFailed});
    append(work.result.flags, history.exportFlags);
    work.doubts = history.raised;
    // The flags of an unmatched hand-in are offered for acceptance too, as that releases the zeros
    // of students who seem to be missing.
    if (student.unmatched && student.doubts.empty()) append(work.doubts, student.flags);
    const std::size_t attempt = attemptThatCounts(work.record, manifest_, work.decided);
    work.attemptForDays =
        attemptToCountDaysFor(work.record, attempt, work.decided, manifest_.rules);
    for (const ProblemResult& problem : work.result.problems)
        work.versions.push_back(versionAt(work.record, problem.id, attempt));
    return work;
}

void ReviewedClass::summarise(const std::set<std::string>& keys) {
    changed_.insert(keys.begin(), keys.end());
    const Strings list(keys.begin(), keys.end());
    forEachInParallel(list.size(), availableCores(), [&](std::size_t index) {
        ClassMember& member = members_[byKey_.at(list[index])];
        StudentWork work = workOf(list[index]);
        for (std::size_t problem = 0; problem < work.versions.size(); ++problem)
            member.answers[work.result.problems[problem].id] = hashToMark(work.answer(problem));
        for (const ProblemResult& problem : work.result.problems)
            member.codes[problem.id] = hashOfCode(problem.sources);
        member.unmarked = unmarkedCriteria(work.result);
        member.reasons = reasonsToLook(work.result, manifest_.marks);
        member.doubts = work.doubts;
        member.isToBeMarked = isToBeMarked(work.result, manifest_.rules);
        slimDown(work.result);
        member.result = std::move(work.result);
    });
}

void ReviewedClass::save(const std::map<std::string, std::vector<Change>>& changes) {
    if (changes.empty()) return;
    std::vector<MarksFile> additions;
    for (const auto& [key, made] : changes) {
        if (!key.empty()) additions.push_back({key, students_[byKey_.at(key)].listedKey(), made});
        for (std::size_t index = 0; key.empty() && index < made.size(); ++index)
            additions.push_back({"", "", {made[index]}});
    }
    marksFolder_.save(additions);
    unpublished_ = true;
    Marks& marks = manifest_.marks;
    const ChangeLog definitions = marks.definitions;
    const bool hadLooseWork = manifest_.hasLooseWork();
    std::set<std::string> keys;
    for (const auto& [key, made] : changes) {
        (key.empty() ? marks.definitions : marks.students[key]).add(made);
        if (key.empty()) continue;
        marks.noteAcceptance(students_[byKey_.at(key)]);
        keys.insert(key);
    }
    summariseAfter(definitions, hadLooseWork, std::move(keys));
}

std::set<std::string> ReviewedClass::takeChanged() {
    isPublishing_ = true;
    unpublished_ = false;
    return std::exchange(changed_, {});
}

void ReviewedClass::notePublished(const Manifest* written) {
    isPublishing_ = false;
    if (written == nullptr) {
        unpublished_ = true;
        changed_ = everyone();
        return;
    }
    runStamp_ = stampOfRun(folder_);
    std::set<std::string> reflagged;
    for (const StudentHistory& history : written->history) {
        const StudentHistory before = std::exchange(histories_.at(history.key), history);
        if (before.exportFlags != history.exportFlags ||
            before.teamIsGuarded != history.teamIsGuarded)
            reflagged.insert(history.key);
    }
    summarise(reflagged);
}

}  // namespace assay
