#include "course/gather_class.hpp"

#include "course/decisions.hpp"
#include "course/finish_result.hpp"
#include "course/inbox/inbox_download.hpp"
#include "course/lms/git_clone.hpp"
#include "course/marks/marks_folder.hpp"
#include "course/roster/exports.hpp"
#include "course/roster/match.hpp"
#include "course/same_assignment.hpp"
#include "course/teams.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::size_t correctionFileLimit = 20'000;

// A run that adds to the folder, or regrades part of it, need not name the same things again.
// Null for any other run.
const Manifest* continuedRun(const ClassRequest& request,
                             const std::optional<StoredClass>& previous) {
    const bool continues =
        request.shard.count == 1 && (request.batch == Batch::Added || request.isPartial);
    return previous && continues ? &previous->manifest() : nullptr;
}

// The overrides files, in the order in which they apply. Files that an earlier run named stay in
// force until a run names another.
std::vector<OverridesFile> overridesFiles(const ClassRequest& request,
                                          const std::optional<StoredClass>& previous,
                                          Manifest& manifest) {
    std::vector<OverridesFile> files;
    if (previous && request.output.overrides.empty())
        manifest.namedOverrides = previous->manifest().namedOverrides;
    std::erase(
        manifest.namedOverrides,
        fs::weakly_canonical(fs::absolute(request.output.folder / "overrides.yaml")).string());
    for (const std::string& file : manifest.namedOverrides) {
        if (!fs::exists(file))
            throw InputError(file +
                             ": the earlier run's overrides are no longer there; name them with "
                             "--overrides");
        files.emplace_back(file);
    }
    request.output.noteOverridesIn(manifest);
    for (const fs::path& file :
         {request.output.overridesBeneath(), request.output.overridesFile()}) {
        if (!file.empty()) files.emplace_back(file);
    }
    return files;
}

ColumnChoice columnFor(const ClassRequest& request, const std::string& title,
                       const std::optional<StoredClass>& previous) {
    if (!request.column.empty()) return {request.column, true};
    const bool isSame = previous && previous->manifest().title == title;
    return {title, false, isSame ? previous->manifest().gradebook.column : ""};
}

std::optional<Roster> rosterFor(const ClassRequest& request, const ColumnChoice& column,
                                const std::optional<Roster>& earlier,
                                const std::optional<Inbox>& inbox, Strings& notices) {
    if (!request.column.empty() && request.roster.empty())
        throw InputError(
            "--column names a column of the gradebook export; give that with --roster");
    std::optional<Roster> roster = earlier;
    if (!request.roster.empty()) {
        roster = readRoster(request.roster, column);
        for (RosterEntry& entry : roster->students) entry.record.isFresh = true;
        if (earlier && request.groups.empty()) keepTeams(*earlier, *roster);
    }
    if (request.roster.empty() && earlier && earlier->gradebook.lms != Lms::None) {
        notices.emplace_back(
            "The earlier run's export was used again. If marks have been entered in the LMS since, "
            "give a new one with --roster.");
    }
    if (inbox) {
        if (!roster) roster = rosterOf(*inbox);
        claimAccounts(*inbox, *roster);
    }
    if (!request.groups.empty()) readGroups(request.groups, roster);
    return roster;
}

// Teams that this run names replace the inbox's, as they would if its server had read them.
void settleTeams(const ClassRequest& request, std::optional<Roster> earlier, Roster& roster,
                 Inbox& inbox) {
    const bool areNamed =
        !request.groups.empty() || (roster.hasTeamColumn() && !request.output.isIndividual &&
                                    !inbox.registered().ignoresRosterTeams);
    if (!areNamed && earlier && earlier->overrulesInbox && giveTeams(*earlier, inbox))
        throw InputError(request.source.string() +
                         ": has other teams than the last run was given; name the right ones "
                         "again, with --roster or --groups");
    roster.overrulesInbox = areNamed && giveTeams(roster, inbox);
    takeTeams(inbox, roster);
}

Download readSource(const ClassRequest& request, const std::optional<Roster>& roster,
                    const fs::path& scratch) {
    std::optional<RosterIndex> index;
    return readDownload(request.source, scratch, request.output.folder,
                        [&](const std::string& name, const std::string& id) {
                            if (roster && !index) index.emplace(*roster);
                            return index ? index->recognise(name, id) : Recognition::None;
                        });
}

std::set<std::string> hashesOf(const Download& download) {
    std::set<std::string> hashes;
    for (const Handin& handin : download.handins) {
        for (const Attempt& attempt : handin.attempts) hashes.insert(attempt.hash);
    }
    return hashes;
}

void describeSource(const Download& download, const ClassRequest& request,
                    const std::optional<StoredClass>& previous, const std::vector<Student>& stored,
                    Manifest& manifest) {
    manifest.download = download.lms;
    manifest.unassigned = download.unassigned;
    if (request.batch == Batch::Added) manifest.addedUnassigned = download.unassigned;
    if (!previous) return;
    const Manifest& earlier = previous->manifest();
    if (request.batch == Batch::Added && earlier.download != Lms::None)
        manifest.download = earlier.download;
    const bool isAnotherBatch =
        request.batch == Batch::Whole && earlier.roster && !overlaps(download.handins, stored);
    for (const std::string& file : isAnotherBatch ? earlier.unassigned : earlier.addedUnassigned)
        addOnce(manifest.addedUnassigned, file);
    for (const std::string& file :
         request.batch == Batch::Added ? earlier.unassigned : manifest.addedUnassigned)
        addOnce(manifest.unassigned, file);
}

// The run that first brought these files, so that they do not overtake work which came since.
unsigned arrivalOf(const Attempt& commit, unsigned latest, const std::vector<Student>& stored) {
    for (const Student& student : stored) {
        for (const Attempt& attempt : student.attempts) {
            if (attempt.sender.label == commit.sender.label && attempt.hash == commit.hash &&
                attempt.isFromClone() && (!attempt.time || stampOf(attempt) == stampOf(commit)))
                latest = std::min(latest, attempt.arrival);
        }
    }
    return latest;
}

// Commits take the place of what came from their clone, and of no other work.
void putCommits(std::vector<Attempt>& attempts, const Attempt& workingTree,
                std::vector<Attempt> commits, const std::vector<Student>& stored) {
    std::erase_if(attempts, [&](const Attempt& attempt) {
        return attempt.isFromClone() && attempt.sender.label == workingTree.sender.label;
    });
    unsigned arrival = workingTree.arrival;
    for (auto commit = commits.rbegin(); commit != commits.rend(); ++commit) {
        commit->sender = workingTree.sender;
        commit->added = workingTree.added;
        commit->arrival = arrival = arrivalOf(*commit, arrival, stored);
    }
    for (Attempt& commit : commits) {
        const auto later = std::ranges::find_if(
            attempts, [&](const Attempt& attempt) { return attempt.arrival > commit.arrival; });
        attempts.insert(later, std::move(commit));
    }
}

// The stored commits that a choice of attempt, or a count of days late, is about.
std::vector<Attempt> decidedCommits(const Student& student, const Manifest& manifest,
                                    const std::optional<StoredClass>& previous) {
    const StudentHistory* stored = previous ? previous->historyOf(student) : nullptr;
    std::optional<Record> record = stored != nullptr ? previous->record(stored->key) : std::nullopt;
    if (!record) return {};
    record->student.identity.key = student.identity.key;
    StudentHistory history = *stored;
    const Decisions decided = decisionsOn(*record, manifest, history);
    std::vector<Attempt> commits;
    for (std::size_t number = 1; number <= record->student.attempts.size(); ++number) {
        Attempt& attempt = record->student.attempts[number - 1];
        if (attempt.origin != Origin::Commit ||
            (decided.attempt != number && decided.countFor(number) == nullptr))
            continue;
        attempt.readFrom = attempt.readUntil = std::nullopt;
        commits.push_back(std::move(attempt));
    }
    return commits;
}

void takeCommits(Student& student, Instant deadline, const std::vector<Student>& stored,
                 const std::vector<Attempt>& decided, const fs::path& scratch) {
    std::size_t clones = 0;
    for (const Attempt& workingTree : std::vector(student.attempts)) {
        if (workingTree.clone.empty()) continue;
        try {
            std::vector<Attempt> commits =
                commitsAround(workingTree.clone, deadline, scratch / std::to_string(clones++));
            if (commits.empty()) throw InputError("has no commits");
            for (const Attempt& commit : decided) {
                if (commit.sender.label != workingTree.sender.label ||
                    findAttempt(commits, idOf(commit)))
                    continue;
                const auto later = std::ranges::find_if(
                    commits, [&](const Attempt& each) { return stampOf(each) >= stampOf(commit); });
                commits.insert(later, commit);
            }
            putCommits(student.attempts, workingTree, std::move(commits), stored);
        } catch (const InputError& error) {
            student.doubts.push_back({DoubtKind::UnreadableClone, {error.what()}});
        }
    }
    if (clones > 1) putInOrder(student.attempts);
}

void readClones(std::vector<Student>& students, const std::optional<StoredClass>& previous,
                const std::vector<Student>& stored, const ClassRequest& request,
                const fs::path& scratch, Manifest& manifest) {
    const bool anyClone = std::ranges::any_of(students, &Student::clones);
    const std::optional<LatePolicy>& policy = manifest.rules.late;
    const std::string caveat = " Commit dates are the student's word: they can be set to anything.";
    if (!manifest.atDueTime) {
        for (Student& student : students) {
            for (Attempt& attempt : student.attempts) {
                if (!policy || attempt.clone.empty()) continue;
                attempt.committed = timeOfNewestCommit(attempt.clone);
                attempt.hasUnreadHistory = !attempt.committed;
            }
        }
        if (anyClone && policy)
            manifest.notices.push_back(
                "Git clones were graded as they stand. --at-due-time takes the last commit before "
                "the deadline instead." +
                caveat);
        return;
    }
    if (!policy) throw InputError("--at-due-time: the rubric has no due time; add 'late' to it");
    if (!anyClone && request.clones == CloneState::AtDueTime)
        throw InputError(request.source.string() +
                         ": holds no git clones, which --at-due-time is for; name a folder of "
                         "them, not an archive");
    manifest.notices.push_back("Each git clone was graded at its last commit before the deadline." +
                               caveat);
    for (std::size_t index = 0; index < students.size(); ++index) {
        Student& student = students[index];
        if (student.clones() == 0 || !request.shard.holds(student.identity.key)) continue;
        const Instant due = dueTimeOf(student, manifest.decidedFor(student.identity.key), *policy);
        takeCommits(student, due + policy->grace, stored,
                    decidedCommits(student, manifest, previous),
                    scratch / format("clone-{}", index));
    }
}

void addCorrection(Student& student, const Override& decided, const fs::path& output) {
    const fs::path& path = decided.submissionPath;
    OutputFolder::refuseToOverwrite(output, path);
    Attempt attempt{.sender = {.label = decided.submission},
                    .origin = Origin::Instructor,
                    .notes = {"The instructor supplied corrected files."}};
    if (fs::is_directory(path)) {
        for (const StoredFile& file : listFolder(path, correctionFileLimit))
            attempt.files.push_back({file});
    } else {
        const StoredFile file{cleanPath(path.filename().string()), path};
        attempt.files.push_back({file});
    }
    if (attempt.files.empty())
        throw InputError(path.string() +
                         ": is empty; put the corrected files in it, or remove `submission`");
    attempt.hash = hashOfFiles(attempt.files);
    if (student.attempts.empty()) student.doubts.clear();  // They were about the zero.
    student.attempts.push_back(std::move(attempt));
}

}  // namespace

std::vector<Student> gatherClass(const ClassRequest& request,
                                 const std::optional<StoredClass>& previous,
                                 const fs::path& scratch, Manifest& manifest) {
    std::vector<Student> stored = previous ? previous->students() : std::vector<Student>();
    const Manifest* continued = continuedRun(request, previous);
    std::optional<Inbox> inbox;
    if (Inbox::isAt(request.source)) inbox.emplace(request.source);
    std::optional<Roster> roster =
        rosterFor(request, columnFor(request, manifest.title, previous),
                  continued != nullptr ? storedRoster(*continued, stored) : std::nullopt, inbox,
                  manifest.notices);
    if (inbox && roster)
        settleTeams(request, previous ? storedRoster(previous->manifest(), stored) : std::nullopt,
                    *roster, *inbox);
    const std::vector<OverridesFile> overrides = overridesFiles(request, previous, manifest);
    for (const OverridesFile& file : overrides) {
        if (roster) file.addClaimsTo(*roster);
    }
    for (const fs::path& file : {request.roster, request.groups, request.output.overrides,
                                 request.output.overridesFile()}) {
        if (const auto warning = encodingWarning(file)) addOnce(manifest.notices, *warning);
    }
    Download download = inbox ? downloadOf(*inbox) : readSource(request, roster, scratch);
    if (inbox) dropReassignedAttempts(download, stored);
    const std::set<std::string> work = hashesOf(download);
    manifest.inputsHash = Hasher().add(Strings(work.begin(), work.end())).hex();
    manifest.ranAfterDue = dueTimeHasPassed({}, manifest);
    if (previous) {
        refuseOtherAssignment(request.output.folder, previous->manifest(), stored, manifest, work);
        const bool isLate = manifest.ranAfterDue &&
                            (request.batch == Batch::Added || previous->manifest().ranAfterDue);
        if (isLate) noteLateArrivals(attemptsSentBy(download.handins), stored, request.batch);
    }
    describeSource(download, request, previous, stored, manifest);
    // With a roster, it is the roster that says whose earlier work stays.
    joinStoredAttempts(download, stored, request.batch, continued != nullptr && !roster);
    if (roster) {
        Strings names;
        for (const Handin& handin : download.handins) {
            if (handin.sender.lms == Lms::Moodle) names.push_back(handin.sender.identity.name);
        }
        findWorksheetGroups(*roster, names);
        manifest.gradebook = roster->gradebook;
        manifest.roster = Roster{.grouping = roster->grouping,
                                 .testStudents = roster->testStudents,
                                 .overrulesInbox = roster->overrulesInbox};
    }
    const Lms exporter = manifest.gradebook.lms;
    manifest.ids =
        exporter == Lms::Canvas || exporter == Lms::Moodle ? exporter : manifest.download;

    auto [students, notices] = listClass(std::move(download.handins), roster, manifest.ids);
    append(manifest.notices, notices);
    keepEarlierWork(students, stored);
    assignUniqueKeys(students);
    noteFormerKeys(students, stored, manifest.ids);
    noteTeamMates(students);

    manifest.isIndividual =
        request.output.isIndividual || (continued != nullptr && continued->isIndividual);
    manifest.scalesPart = request.output.scalesPart;
    const Overrides earlier = previous ? previous->manifest().overrides : Overrides();
    const fs::path last = request.output.overridesFile();
    for (std::size_t index = 0; index + (last.empty() ? 0 : 1) < overrides.size(); ++index)
        manifest.overrides.overlay(overrides[index].read(manifest.rules, students, earlier));
    manifest.editedOverrides = request.output.editedOverrides(manifest.overrides);
    if (!last.empty())
        manifest.overrides.overlay(overrides.back().read(manifest.rules, students, earlier));
    manifest.marks = readMarks(request.output.folder, students);
    manifest.atDueTime =
        request.clones == CloneState::AtDueTime || (continued != nullptr && continued->atDueTime);
    readClones(students, previous, stored, request, scratch, manifest);
    if (previous) manifest.replaced = previous->manifest().replaced;
    doubtOlderDownload(students, stored, request.batch, manifest);
    for (Student& student : students) {
        const Override& decided = manifest.overrides.of(student.identity.key);
        if (!decided.submission.empty()) addCorrection(student, decided, request.output.folder);
        if (student.unmatched) manifest.unmatched.push_back(student.identity.key);
        if (request.batch == Batch::Added && !previous && student.attempts.empty())
            student.doubts.push_back({DoubtKind::NoEarlierRun});
    }
    if (previous)
        manifest.replaced =
            replacedBy(contentsOf(manifest.rules, students),
                       contentsOf(previous->manifest().rules, stored), manifest.replaced);
    return std::move(students);
}

}  // namespace assay
