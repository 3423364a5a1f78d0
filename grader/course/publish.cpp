#include "course/publish.hpp"

#include <set>

#include "course/export/feedback_files.hpp"
#include "course/export/gradebooks.hpp"
#include "course/export/lms_marks.hpp"
#include "course/finish_result.hpp"
#include "course/given_marks.hpp"
#include "course/pages/page.hpp"
#include "report/student_view.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/parallel.hpp"

namespace assay {
namespace {

using Renamed = std::map<std::string, std::string>;

Strings movesSince(const Manifest& earlier, const std::vector<StudentHistory>& histories,
                   const Renamed& renamed) {
    std::map<std::string, std::optional<Rational>> totals;
    for (const StudentHistory& history : earlier.history)
        totals[renamed.contains(history.key) ? renamed.at(history.key) : history.key] =
            history.total;
    const auto shown = [](const std::optional<Rational>& total) {
        return total ? total->decimal() : "no mark";
    };
    Strings moves;
    for (const StudentHistory& history : histories) {
        const auto known = totals.find(history.key);
        if (known != totals.end() && known->second != history.total)
            moves.push_back(
                format("{}: {} -> {}", history.key, shown(known->second), shown(history.total)));
    }
    return moves;
}

// Those with a member whose mark in the LMS is being left as it is.
std::set<std::string> teamsWithKeptMarks(const std::vector<Result>& results,
                                         const std::vector<Delivery>& deliveries) {
    std::set<std::string> teams;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Result& result = results[index];
        if (!result.team.empty() && !result.withheld.empty() &&
            !deliveries[index].held.mark.empty())
            teams.insert(result.team);
    }
    return teams;
}

}  // namespace

void slimDown(Result& result) {
    result.provenance.clear();
    for (ProblemResult& problem : result.problems) {
        problem.provenance.clear();
        problem.sources = std::vector<SourceFile>();
        for (CriterionResult& criterion : problem.criteria) {
            criterion.referenceGrowth.reset();
            criterion.failure.output = std::string();
            if (criterion.growth) criterion.growth->costs = std::vector<CostAtSize>();
        }
    }
}

Result finishForClass(Record& record, const Manifest& manifest, StudentHistory& history) {
    if (history.teamIsGuarded) record.student.doubts.push_back({DoubtKind::MayReplaceTeamMark});
    return finishResult(record, manifest, history);
}

Result studentsView(const Result& result, const Student& student, const Manifest& manifest) {
    Result view =
        forStudent(result, {dueTimeHasPassed(student, manifest), manifest.rules.published});
    view.flags.clear();  // The instructor's; those that explain the mark are notes too.
    for (ProblemResult& problem : view.problems) problem.flags.clear();
    if (const std::string part = partCovered(manifest.rules); !part.empty())
        view.notes.insert(view.notes.begin(),
                          "This covers only part of the assignment (" + part + ").");
    return view;
}

ClassReport publish(const OutputFolder& folder, Manifest manifest, unsigned jobs,
                    PublishedStudents* unchanged) {
    if (folder.previous()) noteFormerMaxima(folder.previous()->manifest().rules, manifest);
    const std::size_t count = manifest.students.size();
    std::unordered_map<std::string, const Student*> absent;
    for (const Student& student : manifest.absent) absent[student.identity.key] = &student;
    std::unordered_map<std::string, const StudentHistory*> carried;
    for (const StudentHistory& history : manifest.history) carried[history.key] = &history;
    const std::set<std::string> stale(manifest.stale.begin(), manifest.stale.end());

    ClassReport report{.results = std::vector<Result>(count), .notices = manifest.notices};
    std::vector<Delivery> deliveries(count);
    std::vector<StudentHistory> histories(count);
    std::set<std::string> guardedTeams;
    const auto publishStudent = [&](std::size_t index) {
        const std::string& key = manifest.students[index];
        auto record =
            absent.contains(key) ? Record{*absent.at(key)} : readRecord(folder.path(), key);
        if (!record)
            throw GraderError((folder.path() / recordFile(key)).string() + " has vanished");
        Student& student = record->student;
        StudentHistory& history = histories[index] =
            folder.historyOf(student, carried.contains(key) ? carried.at(key) : nullptr);
        history.teamIsGuarded = guardedTeams.contains(student.team);
        Result& result = report.results[index] = finishForClass(*record, manifest, history);
        const Result view = studentsView(result, student, manifest);
        const std::string page = renderFeedbackPage(view);
        folder.writeSources(student, result);
        folder.writeResult(result, page);
        if (stale.contains(key)) result.withheld.push_back({DoubtKind::RegradeFailed});
        history.total = markOf(result);
        deliveries[index] = deliveryFor(student, result, view, page, manifest);
        if (!isImportWithheld(destinationOf(manifest), result.maxScore, manifest))
            noteExport(result, history);
        slimDown(result);
    };
    forEachInParallel(count, jobs, [&](std::size_t index) {
        if (unchanged == nullptr || !unchanged->contains(manifest.students[index]))
            return publishStudent(index);
        std::tie(report.results[index], deliveries[index], histories[index]) =
            unchanged->at(manifest.students[index]);
    });
    // What a member of a team gets can depend on the others.
    for (std::size_t index = 0; unchanged != nullptr && index < count; ++index) {
        if (report.results[index].team.empty())
            unchanged->try_emplace(manifest.students[index], report.results[index],
                                   deliveries[index], histories[index]);
    }
    if (destinationOf(manifest) == Lms::Canvas)
        guardedTeams = teamsWithKeptMarks(report.results, deliveries);
    for (std::size_t index = 0; index < count; ++index) {
        if (guardedTeams.contains(report.results[index].team) && isReady(report.results[index]))
            publishStudent(index);
    }
    Renamed renamed;
    for (std::size_t index = 0; index < count; ++index) {
        if (histories[index].key != manifest.students[index])
            renamed[histories[index].key] = manifest.students[index];
        histories[index].key = manifest.students[index];
    }
    manifest.history = std::move(histories);

    manifest.marksHash = manifest.marks.hash();
    append(report.notices, manifest.marks.notices);
    if (const std::string part = partCovered(manifest.rules); !part.empty())
        report.notices.push_back("These marks cover only part of the assignment (" + part +
                                 "); grade the rest before you import them.");
    const std::vector<Doubts> exportFlags = exportFlagsOf(report.results, deliveries, manifest);
    for (std::size_t index = 0; index < count; ++index) {
        manifest.history[index].exportFlags = exportFlags[index];  // for a review to show
        append(report.results[index].flags, exportFlags[index]);
    }
    ClassFiles files = renderImportFiles(report.results, deliveries, manifest, report.notices);
    files.merge(renderFeedbackFiles(report.results, deliveries, manifest, report.notices));
    Lms lms = destinationOf(manifest);
    if (count > 0 && isImportWithheld(lms, report.results[0].maxScore, manifest)) lms = Lms::None;
    const bool isMailed =
        lms == Lms::None || (lms == Lms::Blackboard && !manifest.gradebook.hasComments);
    for (const auto& [name, bytes] : files) {
        if ((isMailed && name.starts_with("mail")) || name.starts_with(lowerCase(nameOf(lms))))
            report.toUpload.insert(report.toUpload.begin(), name);
    }
    files["grades.csv"] = renderGradesCsv(report.results);
    files["index.html"] = renderIndexPage(report.results, manifest, report.notices);
    if (folder.previous())
        report.moved = movesSince(folder.previous()->manifest(), manifest.history, renamed);
    report.removed = folder.setAsideOthers(manifest, renamed);
    folder.writeClassFiles(files, manifest, report.displaced);
    append(report.notices, report.displaced);
    for (const Result& result : report.results) {
        for (const std::string& error : result.errors()) addOnce(report.errors, error);
    }
    report.manifest = std::move(manifest);
    return report;
}

}  // namespace assay
