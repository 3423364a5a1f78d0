// Release 1.0 stored only finished results. This takes the instructor's decisions and the
// lateness out of them again, and sets those aside as overrides.

#include "course/migration/old_results.hpp"
#include "course/lms/layouts.hpp"
#include "course/migration/old_doubts.hpp"
#include "course/stored_class.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::string_view byInstructor = "marked by the instructor";

bool hasFlag(const Result& result, std::string_view part) {
    return std::ranges::any_of(result.flags,
                               [&](const Doubt& flag) { return contains(flag.sentence(), part); });
}

Sender senderOf(const Identity& who, const Manifest& manifest) {
    Sender sender{manifest.download, who.key, who};
    const bool keyIsNameAndId = manifest.download == Lms::Canvas ||
                                manifest.download == Lms::Moodle ||
                                manifest.download == Lms::Brightspace;
    const std::size_t dash = who.key.rfind('-');
    if (keyIsNameAndId && dash != std::string::npos) {
        // The roster's details may be those of a wrong match, but the key is the download's.
        sender.identity = {who.key, replaceAll(who.key.substr(0, dash), "-", " "),
                           who.key.substr(dash + 1)};
        if (safeFileName(keyOf(who.name, sender.identity.lmsId)) == who.key)
            sender.identity.name = who.name;
    } else if (manifest.download == Lms::None) {
        sender.identity = {who.key, who.key};
    }
    return sender;
}

void linkRepeatedFailures(ProblemResult& problem) {
    std::vector<const CriterionResult*> shown;
    for (CriterionResult& criterion : problem.criteria) {
        const Failure& failure = criterion.failure;
        if (failure.kind == FailureKind::None || failure.kind == FailureKind::Method) continue;
        const auto same = std::ranges::find_if(shown, [&](const CriterionResult* earlier) {
            const Failure& other = earlier->failure;
            return other.kind == failure.kind && other.message == failure.message &&
                   ((failure.location.line > 0 && other.location == failure.location) ||
                    other.counterexample == failure.counterexample);
        });
        if (same != shown.end()) {
            criterion.cause = (*same)->id;
        } else if (criterion.isRequired() && criterion.visibility == Visibility::Visible) {
            shown.push_back(&criterion);
        }
    }
}

Version versionOf(const ProblemResult& problem, const fs::path& sources) {
    constexpr std::string_view prefix = "sha256:";
    Version version{problem.id, 1, "", problem};
    std::map<std::string, std::string> hashes;
    for (const auto& [key, hash] : problem.provenance) {
        if (!key.starts_with(prefix)) continue;
        const std::string name = baseName(cleanPath(key.substr(prefix.size())));
        hashes[name] = hash;
        std::optional<std::string> text = readIfPresent(sources / (problem.id + "-" + name));
        if (!text) text = readIfPresent(sources / name);
        const bool isMain = fitOf(baseName(problem.file), name) != NameFit::None;
        if (text)
            version.files.insert(isMain ? version.files.begin() : version.files.end(),
                                 {name, isMain ? problem.file : name, *text});
    }
    version.hash = hashOfAnswer(hashes);
    return version;
}

void takeGivenMarks(ProblemResult& problem, Override& decided) {
    for (CriterionResult& criterion : problem.criteria) {
        std::string& message = criterion.failure.message;
        if (!message.starts_with(byInstructor)) continue;
        decided.marks.push_back(
            {criterion.id, criterion.score,
             message.substr(std::min(message.size(), byInstructor.size() + 2))});
        criterion.score = 0;
        criterion.status = problem.file.empty() ? Status::Failed : Status::Manual;
        message = problem.file.empty() ? problem.obstacle : "marked by hand";
    }
}

void noteProblem(const ProblemResult& problem, Rules& rules) {
    for (const CriterionResult& criterion : problem.criteria) {
        CriterionRule* known = findBy(rules.criteria, &CriterionRule::id, criterion.id);
        if (known == nullptr)
            known = &rules.criteria.emplace_back(CriterionRule{criterion.id, criterion.maxScore});
        known->manual = known->manual || criterion.status == Status::Manual;
    }
    ProblemResult* unanswered = findBy(rules.unanswered, &ProblemResult::id, problem.id);
    if (unanswered == nullptr) {
        unanswered = &rules.unanswered.emplace_back(ProblemResult{problem.id, problem.title});
        unanswered->obstacle = "no answer was handed in";
        for (const CriterionResult& criterion : problem.criteria) {
            unanswered->criteria.push_back({criterion.id,
                                            criterion.title,
                                            Status::Failed,
                                            0,
                                            criterion.maxScore,
                                            criterion.extraCredit,
                                            criterion.visibility,
                                            {.message = unanswered->obstacle}});
        }
    }
    if (problem.file.empty() && !problem.hasError()) *unanswered = problem;
}

Override takeAdjustments(const Result& result) {
    Override decided;
    for (const Adjustment& adjustment : result.adjustments) {
        if (adjustment.kind == "excused") {
            decided.excused = true;
        } else if (adjustment.kind == "comment") {
            decided.comment = adjustment.comment;
        } else {
            decided.adjustments.push_back(adjustment);
        }
    }
    return decided;
}

Attempt attemptOf(const Result& result, const fs::path& sources, const Manifest& manifest) {
    Attempt attempt{.sender = senderOf(result.student, manifest),
                    .time = parseTimestamp(result.submittedAt),
                    .markedLate = hasFlag(result, "marked late")};
    for (const fs::path& file : filesUnder(sources)) {
        if (!file.has_parent_path()) attempt.files.push_back({{file, sources / file}, file});
    }
    attempt.hash = hashOfFiles(attempt.files);
    return attempt;
}

RosterEntry entryOf(const Identity& who, const Manifest& manifest,
                    const std::optional<Roster>& worksheet) {
    for (std::size_t index = 0; worksheet && index < worksheet->students.size(); ++index) {
        if (worksheet->students[index].identity.lmsId == who.lmsId)
            return worksheet->students[index];
    }
    RosterEntry entry{who};
    // Nothing was kept of the marks that Canvas had.
    entry.record.isUnknown = !manifest.gradebook.column.empty();
    if (manifest.gradebook.lms == Lms::None) entry.identity.lmsId.clear();
    for (const std::string& id : {who.email, who.login, who.sisId, entry.identity.lmsId}) {
        if (!id.empty()) entry.identity.key = keyOf(who.name, id);
    }
    return entry;
}

Overrides withoutRepeats(Overrides stored, const Overrides& written) {
    for (auto& [key, decided] : stored.students) {
        const Override& again = written.of(key);
        std::erase_if(decided.marks, [&](const GivenMark& mark) {
            return findBy(again.marks, &GivenMark::criterion, mark.criterion) != nullptr;
        });
        std::erase_if(decided.adjustments, [&](const Adjustment& adjustment) {
            return findBy(again.adjustments, &Adjustment::comment, adjustment.comment) != nullptr;
        });
        if (again.excused) decided.excused.reset();
        if (!again.comment.empty()) decided.comment.clear();
    }
    return stored;
}

// The gradebook's side of the manifest, and the worksheet's entries if there was one.
std::optional<Roster> recoverRoster(const std::vector<Result>& results, Manifest& manifest,
                                    const fs::path& folder) {
    Gradebook& gradebook = manifest.gradebook;
    const auto showsRoster = [&](const Result& result) {
        return result.standing == Standing::Missing || hasFlag(result, "roster") ||
               (manifest.download != Lms::Gradescope &&
                !(result.student.sisId + result.student.email).empty());
    };
    if (gradebook.worksheet || !gradebook.column.empty() ||
        std::ranges::any_of(results, showsRoster))
        manifest.roster.emplace();
    const auto hasLmsId = [](const Result& result) {
        return result.standing == Standing::Missing && !result.student.lmsId.empty();
    };
    if (manifest.ids == Lms::Canvas &&
        (!gradebook.column.empty() || manifest.download != Lms::Canvas ||
         std::ranges::any_of(results, hasLmsId)))
        gradebook.lms = Lms::Canvas;
    if (!gradebook.worksheet) return std::nullopt;
    try {
        Roster worksheet = parseRoster(writeCsv(gradebook.worksheet->rows), {manifest.title});
        for (RosterEntry& entry : worksheet.students) entry.record.isFresh = true;
        gradebook = worksheet.gradebook;
        manifest.roster = Roster{.grouping = worksheet.grouping};
        return worksheet;
    } catch (const InputError& error) {
        manifest.notices.push_back("The worksheet in " + (folder / "run.json").string() +
                                   " cannot be used: " + error.what());
        gradebook = {};
        return std::nullopt;
    }
}

}  // namespace

std::map<std::string, Record> migrateResults(const fs::path& folder, Manifest& manifest) {
    std::vector<Result> results;
    for (const std::string& key : manifest.students) {
        auto result = resultFromJson(readIfPresent(folder / resultFile(key)).value_or(""));
        if (result && result->student.key == key) results.push_back(std::move(*result));
    }
    const std::optional<Roster> worksheet = recoverRoster(results, manifest, folder);
    manifest.rules.latenessIsFixed = true;
    for (const char* name : {"grades.csv", "canvas.csv", "moodle.csv", "index.html"})
        manifest.files[name] = sha256(readIfPresent(folder / name).value_or(""));

    std::map<std::string, Record> records;
    for (Result& result : results) {
        const std::string& key = result.student.key;
        const fs::path sources = folder / sourcesFolder(key);
        Record record{{result.student}, {}, result.provenance};
        Student& student = record.student;
        student.unmatched =
            hasFlag(result, "not on the roster") || hasFlag(result, "the roster cannot tell");
        if (student.unmatched) manifest.unmatched.push_back(key);
        if (manifest.roster && !student.unmatched)
            student.listed = entryOf(result.student, manifest, worksheet);
        StudentHistory history{key, student.listedKey()};
        if (result.maxScore > 0) history.exported = {{result.score / result.maxScore}};
        Override decided = takeAdjustments(result);
        for (ProblemResult& problem : result.problems) {
            const std::size_t given = decided.marks.size();
            takeGivenMarks(problem, decided);
            linkRepeatedFailures(problem);
            noteProblem(problem, manifest.rules);
            if (problem.file.empty()) continue;
            const std::string& hash = history.answers[problem.id] =
                record.versions.emplace_back(versionOf(problem, sources)).hash;
            for (std::size_t mark = given; mark < decided.marks.size(); ++mark)
                history.marks.emplace_back(decided.marks[mark]).markedFor = hash;
        }
        std::erase_if(result.flags, [](const Doubt& flag) {
            const std::string said = flag.sentence();
            return said.ends_with("marked by hand") || said.starts_with("may have handed in");
        });
        student.flags = result.flags;
        migrateDoubts(record);
        manifest.rules.provenance = result.provenance;
        manifest.history.push_back(history);
        if (!result.adjustments.empty() || !decided.marks.empty())
            manifest.overrides.students[key] = decided;
        if (result.standing == Standing::Missing || (decided.excused && record.versions.empty())) {
            manifest.absent.push_back(student);
            continue;
        }
        student.attempts = {attemptOf(result, sources, manifest)};
        student.attempts[0].notes = result.notes;
        const bool isWrongMatch = worksheet && student.listed && !student.listed->group.empty();
        if (isWrongMatch) student.doubts.push_back({DoubtKind::MismatchedMoodleTeam});
        records[key] = std::move(record);
    }
    return records;
}

void attributeOverrides(const fs::path& folder, const std::map<std::string, Record>& records,
                        Manifest& manifest) {
    const fs::path file = folder / "overrides.yaml";
    manifest.editedOverrides = {file.filename(), "", manifest.overrides};
    if (manifest.shard.count > 1 || !fs::exists(file)) return;
    std::vector<Student> students = manifest.absent;
    for (const auto& [key, record] : records) students.push_back(record.student);
    try {
        const Overrides written = OverridesFile(file).read(manifest.rules, students);
        manifest.overrides = withoutRepeats(manifest.overrides, written);
        manifest.editedOverrides = {file.filename(), hashOfOverrides(file), manifest.overrides};
        manifest.overrides.overlay(written);
    } catch (const InputError&) {
        // The file may name a student whom only the next run brings. Its faults are reported when
        // it is read for use.
    }
}

}  // namespace assay
