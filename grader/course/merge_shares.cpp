#include <set>

#include "course/grade_class.hpp"
#include "course/marks/marks_folder.hpp"
#include "course/same_assignment.hpp"
#include "course/scope.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::vector<StoredClass> readShares(const std::vector<fs::path>& folders) {
    std::vector<StoredClass> shares;
    std::set<unsigned> numbers;
    for (const fs::path& folder : folders) {
        auto share = StoredClass::open(folder);
        if (!share)
            throw InputError(folder.string() +
                             ": holds no finished run; grade that shard, or let it finish");
        const Manifest& manifest = shares.emplace_back(std::move(*share)).manifest();
        const Manifest& first = shares[0].manifest();
        if (manifest.inputsHash != first.inputsHash || manifest.shard.count != first.shard.count) {
            throw InputError(
                format("{} and {} differ in their download, rubric, checks, overrides, class or "
                       "number of shards; grade them again alike",
                       folders[0].string(), folder.string()));
        }
        if (!numbers.insert(manifest.shard.number).second) {
            throw InputError(format("{}: shard {} is named twice; name each once", folder.string(),
                                    manifest.shard.number));
        }
    }
    const unsigned count = shares.at(0).manifest().shard.count;
    for (unsigned number = 1; number <= count; ++number) {
        if (!numbers.contains(number))
            throw InputError(format("shard {}/{} is missing; name its folder too", number, count));
    }
    return shares;
}

Manifest joinManifests(const std::vector<StoredClass>& shares) {
    // A share with no students may not know the problems.
    const auto problems = [](const StoredClass& share) {
        return share.manifest().rules.unanswered.size();
    };
    Manifest merged = std::ranges::max_element(shares, {}, problems)->manifest();
    merged.shard = {};
    merged.replaced.clear();
    // Overrides that lay in the shards' own folders must outlast the merge as named ones do.
    const auto& edited = shares[0].manifest().editedOverrides;
    if (edited && fs::path(edited->path).is_relative() && edited->hash != hashOfOverrides({}))
        addOnce(merged.namedOverrides,
                fs::weakly_canonical(fs::absolute(shares[0].folder() / edited->path)).string());
    merged.students = merged.stale = {};
    merged.absent.clear();
    merged.history.clear();
    for (const StoredClass& share : shares) {
        const Manifest& manifest = share.manifest();
        append(merged.stale, manifest.stale);
        append(merged.history, manifest.history);
        merged.overrides.students.insert(manifest.overrides.students.begin(),
                                         manifest.overrides.students.end());
        for (const std::string& key : manifest.unmatched) addOnce(merged.unmatched, key);
    }
    if (merged.rules.latenessIsFixed)
        merged.notices.emplace_back(
            "These shards do not hold the late policy, so `extension` and `days_late` in the "
            "overrides "
            "need them graded again.");
    return merged;
}

void refuseToDropAddedWork(const std::vector<Student>& stored, const fs::path& folder) {
    for (const Student& student : stored) {
        const bool isStray = student.unmatched && !student.listed;
        if (isStray || std::ranges::none_of(student.attempts, &Attempt::added)) continue;
        throw InputError(
            format("{}: holds work of {} that came with --add, which the shards lack; merge into a "
                   "new folder and add it there, or use `assay grade` on this one",
                   folder.string(), student.identity.key));
    }
}

void refuseToDropProblems(const StoredClass& previous, const Rules& shares) {
    Strings ids;
    for (const CriterionRule& criterion : shares.criteria) ids.push_back(criterion.id);
    const Strings covered = stillCovered(ids, shares);
    for (const std::string& id : stillCovered(ids, previous.manifest().rules)) {
        if (has(covered, id)) continue;
        throw InputError(
            format("{}: holds marks for {}, which the shards left out with --only; grade them "
                   "without it, or use `assay grade --only` on this folder",
                   previous.folder().string(), id));
    }
}

void noteNewClaims(const Overrides& later, Manifest& merged) {
    for (const auto& [key, decided] : later.students) {
        for (const std::string& name : decided.handedInAs) {
            if (has(merged.overrides.of(key).handedInAs, name)) continue;
            addOnce(merged.notices,
                    format("`handed_in_as: {}` was not applied, as `merge` matches nobody; run "
                           "`assay grade` on this folder.",
                           name));
        }
    }
}

// Adds the earlier attempts that the shard lacked. It graded the work without them, and `merge`
// cannot grade, so the mark has to wait.
void keepEarlierAttempts(Record& record, const Record& earlier) {
    std::vector<Attempt>& attempts = record.student.attempts;
    std::size_t last = 0;
    for (const Attempt& kept : attemptsLeftOut(record.student, earlier.student)) {
        const auto later = std::ranges::find_if(attempts, [&](const Attempt& attempt) {
            return !stampOf(attempt) || stampOf(attempt) > stampOf(kept);
        });
        last = later - attempts.begin() + 1;
        attempts.insert(later, kept);
        for (Version& version : record.versions) {
            if (version.attempt >= last) ++version.attempt;
            for (SourceFile& file : version.files) file.attempt += file.attempt >= last ? 1 : 0;
        }
    }
    if (last > 0)
        record.student.doubts.push_back(
            {DoubtKind::UngradedAttempt, {std::to_string(last), idOf(attempts.back())}});
}

// A folder must not go back to older work or checks. Gives what it will have replaced.
Strings followFolder(const std::vector<StoredClass>& shares, const Rules& rules,
                     std::vector<Student> students, const StoredClass& previous,
                     const std::vector<Student>& stored, ShardOrder order) {
    std::map<std::string, const Student*> byKey;
    for (const Student& student : stored) byKey[student.identity.key] = &student;
    for (Student& student : students) {
        if (const auto earlier = byKey.find(student.identity.key); earlier != byKey.end())
            append(student.attempts, attemptsLeftOut(student, *earlier->second));
    }
    Strings replacedInShares;
    for (const StoredClass& share : shares) append(replacedInShares, share.manifest().replaced);
    const Manifest& folder = previous.manifest();
    const Contents now = contentsOf(rules, students), before = contentsOf(folder.rules, stored);
    if (order != ShardOrder::Newer &&
        !surelyFollows(now, replacedInShares, before, folder.replaced))
        throw InputError(format(
            "{}: has {} than the shards, and nothing shows which is the later; add --newer if the "
            "shards are, or merge into a new folder",
            previous.folder().string(),
            isSameGrading(folder.rules, rules) ? "other work, teams or LMS records"
                                               : "another rubric or other checks"));
    return replacedBy(now, before, folder.replaced);
}

// A shard graded in a new folder applies a team's override to the team as it is now. Refuses the
// merge if a student would so lose an override that this folder gave them.
void refuseToForgetTeams(const StoredClass& previous, const Overrides& ofShares,
                         const std::vector<Student>& students) {
    std::set<std::string> keys;
    for (const Student& student : students) keys.insert(student.identity.key);
    for (const auto& [decision, known] : previous.manifest().overrides.teams) {
        const auto taken = ofShares.teams.find(decision);
        if (taken == ofShares.teams.end()) continue;
        for (const std::string& key : known.reached.empty() ? known.members : known.reached) {
            if (!keys.contains(key) || has(taken->second.members, key) ||
                has(taken->second.reached, key))
                continue;
            throw InputError(
                format("{}: an override was first written for a team with {}, which the shards do "
                       "not know; write it under each student whom it is for, or use `assay grade` "
                       "on this folder",
                       previous.folder().string(), key));
        }
    }
}

void refuseToDropOverrides(const StoredClass& previous, const Manifest& shares) {
    for (const std::string& file : previous.manifest().namedOverrides) {
        std::error_code gone;
        if (has(shares.namedOverrides, file) ||
            fs::equivalent(file, previous.folder() / "overrides.yaml", gone))
            continue;
        throw InputError(
            format("{}: was made with the overrides {}, and the shards were not; name the ones "
                   "that hold now with --overrides",
                   previous.folder().string(), file));
    }
}

// Whether the file is the one that the share read last, in whatever state.
bool hasRead(const StoredClass& share, const fs::path& file) {
    const auto& read = share.manifest().editedOverrides;
    std::error_code gone;
    return read && fs::equivalent(share.folder() / read->path, file, gone);
}

void refuseOutdatedOverrides(const StoredClass& share) {
    const auto& read = share.manifest().editedOverrides;
    if (!read || read->hash.empty()) return;
    const fs::path file = share.folder() / read->path;
    if (!fs::exists(file) || hashOfOverrides(file) == read->hash) return;
    throw InputError(
        format("{}: has been edited since {} was graded; grade the shards again, or name it with "
               "--overrides",
               file.string(), share.folder().string()));
}

/// A student, and the folder whose record counts for them.
struct Holding {
    Student student;
    const StoredClass* source;
};

std::vector<Holding> holdingsIn(const std::vector<StoredClass>& shares,
                                const std::optional<StoredClass>& previous, ShardOrder order,
                                Manifest& merged) {
    std::vector<Student> students;
    std::vector<const StoredClass*> sources;
    for (const StoredClass& share : shares) {
        const std::vector<Student> own = share.students();
        for (const std::string& key : own.size() == share.manifest().students.size()
                                          ? Strings()
                                          : share.manifest().students) {
            if (std::ranges::none_of(
                    own, [&](const Student& student) { return student.identity.key == key; }))
                throw InputError(
                    format("{}: the files of {} are missing or damaged; grade that shard again",
                           share.folder().string(), key));
        }
        append(students, own);
        sources.resize(students.size(), &share);
    }
    if (previous) {
        const std::vector<Student> stored = previous->students();
        std::set<std::string> work;
        for (const Student& student : students) {
            for (const Attempt& attempt : student.attempts) work.insert(attempt.hash);
        }
        refuseOtherAssignment(previous->folder(), previous->manifest(), stored, merged, work);
        refuseToDropAddedWork(stored, previous->folder());
        refuseToDropProblems(*previous, merged.rules);
        if (merged.ranAfterDue && previous->manifest().ranAfterDue)
            noteLateArrivals(attemptsSentBy(students), stored, Batch::Whole);
        keepEarlierWork(students, stored);
        noteFormerKeys(students, stored, merged.ids);
        refuseToForgetTeams(*previous, merged.overrides, students);
        merged.replaced = followFolder(shares, merged.rules, students, *previous, stored, order);
    }
    std::vector<Holding> holdings;
    for (std::size_t index = 0; index < students.size(); ++index) {
        const bool isKept = previous && has(students[index].flags, Doubt{DoubtKind::KeptWork}) &&
                            !sources[index]->record(students[index].identity.key);
        holdings.push_back({std::move(students[index]), isKept ? &*previous : sources[index]});
    }
    std::ranges::sort(holdings, {}, [](const Holding& holding) {
        return lowerCase(holding.student.identity.key);
    });
    return holdings;
}

}  // namespace

ClassReport mergeShares(const std::vector<fs::path>& folders, const OutputRequest& request,
                        ShardOrder order) {
    const std::vector<StoredClass> shares = readShares(folders);
    OutputFolder::refuseToOverwrite(request.folder, request.overrides);
    const auto isReadAgain = [&](const StoredClass& share) {
        return hasRead(share, request.overridesFile()) || hasRead(share, request.overrides);
    };
    for (const StoredClass& share : shares) {
        if (!isReadAgain(share)) refuseOutdatedOverrides(share);
    }
    Manifest merged = joinManifests(shares);
    merged.replacesLmsMarks = merged.replacesLmsMarks || request.replacesLmsMarks;
    merged.isIndividual = merged.isIndividual || request.isIndividual;
    merged.scalesPart = merged.scalesPart || request.scalesPart;
    const OutputFolder folder(request.folder, merged.shard);
    if (folder.previous() && request.overrides.empty())
        refuseToDropOverrides(*folder.previous(), merged);
    const std::vector<Holding> holdings = holdingsIn(shares, folder.previous(), order, merged);
    std::vector<Student> students;
    students.reserve(holdings.size());
    for (const Holding& holding : holdings) students.push_back(holding.student);
    // What has been deleted from the file must not stay in force beneath it.
    const auto reread = std::ranges::find_if(shares, isReadAgain);
    Overrides beneath = reread != shares.end() ? reread->manifest().editedOverrides.value().beneath
                                               : merged.overrides;
    const auto overlay = [&](const fs::path& file) {
        if (file.empty()) return;
        const Overrides later = OverridesFile(file).read(
            merged.rules, students,
            folder.previous() ? folder.previous()->manifest().overrides : merged.overrides);
        noteNewClaims(later, merged);
        beneath.overlay(later);
    };
    overlay(request.overridesBeneath());
    merged.editedOverrides = request.editedOverrides(beneath);
    overlay(request.overridesFile());
    merged.overrides = std::move(beneath);
    request.noteOverridesIn(merged);
    for (const StoredClass& share : shares) MarksFolder(folder.path()).absorb(share.folder());
    merged.marks = readMarks(folder.path(), students);

    Strings errors;
    for (const auto& [student, source] : holdings) {
        const std::string& key = student.identity.key;
        merged.students.push_back(key);
        std::optional<Record> record =
            student.attempts.empty() ? std::nullopt : source->record(key);
        if (!record) {
            merged.absent.push_back(student);
            continue;
        }
        for (Attempt& attempt : record->student.attempts) {
            attempt.arrivedLate = std::ranges::any_of(student.attempts, [&](const Attempt& same) {
                return same.arrivedLate && idOf(same) == idOf(attempt);
            });
        }
        std::optional<Record> earlier = folder.storedRecord(student);
        if (earlier) {
            record->keepAnswersOf(*earlier);
            keepEarlierAttempts(*record, *earlier);
        }
        // Work that only this folder holds was graded by its own last run's rubric.
        if (!isSameGrading(source->manifest().rules, merged.rules) &&
            has(student.flags, Doubt{DoubtKind::KeptWork})) {
            for (Version& version : record->versions)
                version.isOutdated = version.marks.has_value();
        }
        if (record->hasError() && earlier && !earlier->hasError()) {
            for (const Version& version : record->versions) {
                for (const std::string& error :
                     Result{.problems = {version.marks.value_or(ProblemResult())}}.errors())
                    addOnce(errors, error);
            }
            record = std::move(earlier);
            addOnce(merged.stale, key);
        }
        record->student.identity = student.identity;
        record->student.listed = student.listed;
        record->student.flags = student.flags;
        for (const Doubt& doubt : student.doubts) addOnce(record->student.doubts, doubt);
        record->student.formerKeys = student.formerKeys;
        folder.writeRecord(std::move(*record));
    }
    std::ranges::sort(merged.stale);
    ClassReport report = publish(folder, std::move(merged), availableCores());
    for (const std::string& error : errors) addOnce(report.errors, error);
    return report;
}

}  // namespace assay
