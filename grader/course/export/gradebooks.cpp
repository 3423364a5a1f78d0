#include "course/export/gradebooks.hpp"

#include <set>
#include <unordered_map>

#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

Strings asText(Strings cells) {
    for (std::string& cell : cells) cell = asSpreadsheetText(cell);
    return cells;
}

// For a cell that goes back as it came, line breaks and all, unless it could run.
std::string defused(const std::string& cell) {
    return !cell.starts_with('\'') && asSpreadsheetText(cell).starts_with('\'') ? "'" + cell : cell;
}

/// The rows of a class as one LMS takes them.
class Importer {
public:
    Importer(const std::vector<Result>& results, const std::vector<Delivery>& deliveries,
             const Manifest& manifest, Lms lms)
        : results_(results),
          deliveries_(deliveries),
          manifest_(manifest),
          gradebook_(manifest.gradebook),
          lms_(lms) {}

    /// Whether the LMS can tell from a row whose it is.
    bool canAddress(std::size_t index) const {
        const Identity& who = results_[index].student;
        const Delivery& delivery = deliveries_[index];
        if (delivery.isAnonymous) return false;
        // A row for somebody whom the export lacks would replace comments that were never seen.
        if (lms_ == Lms::Blackboard)
            return !who.login.empty() && !(delivery.isStranger && gradebook_.hasComments);
        if (lms_ == Lms::Brightspace) return !who.login.empty() || !who.sisId.empty();
        if (manifest_.ids == lms_ && (lms_ == Lms::Moodle || !who.lmsId.empty()))
            return !who.lmsId.empty() && (lms_ == Lms::Canvas || !delivery.isStranger);
        return !delivery.isStranger;
    }

    std::string render() const {
        if (lms_ == Lms::Canvas) return canvas();
        if (lms_ == Lms::Blackboard) return blackboard();
        if (lms_ == Lms::Brightspace) return brightspace();
        return gradebook_.worksheet ? worksheet(*gradebook_.worksheet) : moodle();
    }

private:
    std::vector<std::size_t> rows() const {
        std::vector<std::size_t> rows;
        for (std::size_t index = 0; index < results_.size(); ++index) {
            if (isImportWithheld(lms_, results_[index].maxScore, manifest_)) continue;
            // Only Canvas can be told that somebody is excused.
            const bool excuses = lms_ == Lms::Canvas &&
                                 results_[index].standing == Standing::Excused &&
                                 !deliveries_[index].held.excused;
            if ((isReady(results_[index]) || excuses) && canAddress(index)) rows.push_back(index);
        }
        return rows;
    }

    bool isExported() const { return gradebook_.lms == lms_; }

    std::string number(const Rational& value) const {
        return isExported() && gradebook_.decimalComma ? replaceAll(value.decimal(), ".", ",")
                                                       : value.decimal();
    }

    std::string mark(const Result& result) const {
        return result.standing == Standing::Excused
                   ? "EX"
                   : number(scaledFor(lms_, result.score, result.maxScore, gradebook_));
    }

    std::string column() const {
        return isExported() && !gradebook_.column.empty() ? gradebook_.column : manifest_.title;
    }

    std::string canvas() const {
        const Rational outOf = results_.empty() ? 0 : results_[0].maxScore;
        Table table = {
            asText({"Student", "ID", "SIS User ID", "SIS Login ID", "Section", column()}),
            {"Points Possible", "", "", "", "", number(scaledFor(lms_, outOf, outOf, gradebook_))}};
        for (const std::size_t index : rows()) {
            const Identity& who = results_[index].student;
            // Canvas matches by ID first, so another LMS's number there would mark the wrong
            // student.
            table.push_back(asText({who.name, manifest_.ids == Lms::Canvas ? who.lmsId : "",
                                    who.sisId, who.login, who.section, mark(results_[index])}));
        }
        return writeCsv(table);
    }

    std::string worksheet(const Worksheet& sheet) const {
        std::unordered_map<std::string, std::size_t> byId;
        for (const std::size_t index : rows()) byId[results_[index].student.lmsId] = index;
        Table table = {sheet.rows[0]};
        for (Strings row : sheet.rows) {
            const auto owner = byId.find(participantId(row[sheet.identifierColumn]));
            if (owner == byId.end()) continue;
            row[sheet.gradeColumn] = mark(results_[owner->second]);
            if (sheet.feedbackColumn)
                row[*sheet.feedbackColumn] =
                    commentWith(row[*sheet.feedbackColumn], deliveries_[owner->second].summary);
            table.push_back(std::move(row));
        }
        for (Strings& row : table) std::ranges::transform(row, row.begin(), defused);
        return writeCsv(table);
    }

    // For the assignment's own upload if participants are known, else for the gradebook's import.
    std::string moodle() const {
        const bool participants = manifest_.ids == Lms::Moodle;
        Table table = {participants ? Strings{"Identifier", "Full name", "Grade", "Maximum Grade",
                                              "Last modified (grade)"}
                                    : asText({"Full name", "ID number", "Username", "Email address",
                                              manifest_.title})};
        for (const std::size_t index : rows()) {
            const Result& result = results_[index];
            const Identity& who = result.student;
            table.push_back(asText(
                participants ? Strings{"Participant " + who.lmsId, who.name, mark(result),
                                       result.maxScore.decimal(), "-"}
                             : Strings{who.name, who.sisId, who.login, who.email, mark(result)}));
        }
        return writeCsv(table);
    }

    std::string blackboard() const {
        Table table = {asText({"Username", column(), "Grading Notes", "Notes Format",
                               "Feedback to Learner", "Feedback Format"})};
        for (const std::size_t index : rows()) {
            const Delivery& delivery = deliveries_[index];
            table.push_back({asSpreadsheetText(results_[index].student.login),
                             mark(results_[index]), defused(delivery.held.notes), "SMART_TEXT",
                             defused(commentWith(delivery.held.feedback, delivery.summary)),
                             "SMART_TEXT"});
        }
        // An import replaces what these columns hold, so each needs the export to have shown that.
        if (!isExported() || !gradebook_.hasComments) {
            for (Strings& row : table) row.resize(4);
        }
        const auto hasNotes = [](const Strings& row) { return !row[2].empty(); };
        if (std::none_of(table.begin() + 1, table.end(), hasNotes)) {
            for (Strings& row : table) row.erase(row.begin() + 2, row.begin() + 4);
        }
        return writeCsv(table, Quoting::Always);
    }

    std::string brightspace() const {
        const std::string item = column().substr(0, lowerCase(column()).rfind(" points grade"));
        Table table = {
            asText({"OrgDefinedId", "Username", item + " Points Grade", "End-of-Line Indicator"})};
        const auto id = [](const std::string& text) { return text.empty() ? "" : "#" + text; };
        for (const std::size_t index : rows()) {
            const Identity& who = results_[index].student;
            table.push_back(asText({id(who.sisId), id(who.login), mark(results_[index]), "#"}));
        }
        // Drop an id column that is empty in every row, or the import would look students up by it.
        for (const std::size_t key : {1, 0}) {
            if (table.size() == 1 ||
                std::any_of(table.begin() + 1, table.end(),
                            [&](const Strings& row) { return !row[key].empty(); }))
                continue;
            for (Strings& row : table) row.erase(row.begin() + static_cast<long>(key));
        }
        return writeCsv(table);
    }

    const std::vector<Result>& results_;
    const std::vector<Delivery>& deliveries_;
    const Manifest& manifest_;
    const Gradebook& gradebook_;
    Lms lms_;
};

void noteScale(const Manifest& manifest, const Rational& outOf, Strings& notices) {
    const Gradebook& gradebook = manifest.gradebook;
    const Lms lms = destinationOf(manifest);
    const std::string name = nameOf(lms);
    if (lms == Lms::None) return;
    if (lms == Lms::Moodle && hasUnverifiedIds(manifest)) {
        notices.emplace_back(
            "moodle.csv has no marks and there is no feedback zip, as the download's numbers could "
            "be teams': give the grading worksheet with --roster, or add --individual if students "
            "handed in alone.");
    } else if (gradebook.maximum) {
        if (wouldScalePart(lms, outOf, manifest))
            notices.push_back(
                format("{}.csv has no marks, as {} has this assignment out of {} and the part "
                       "graded is out of {}: grade the rest, or add --scale-part if that part is "
                       "the whole assignment there.",
                       lowerCase(name), name, gradebook.maximum->decimal(), outOf.decimal()));
        else if (*gradebook.maximum != outOf)
            notices.push_back(
                format("{} has this assignment out of {}, so marks out of {} were scaled to that.",
                       name, gradebook.maximum->decimal(), outOf.decimal()));
    } else if (gradebook.lms == Lms::None) {
        notices.push_back(format(
            "Marks are out of {}, and {} does not rescale them. Give its {} with --roster to use "
            "its maximum and keep the marks it has.",
            outOf.decimal(), name, lms == Lms::Moodle ? "grading worksheet" : "gradebook export"));
    } else if (gradebook.column.empty()) {
        notices.push_back(
            format("The export has no column called '{}', so {} will not find the assignment. Name "
                   "its column with --column.",
                   manifest.title, name));
    } else {
        notices.push_back(format(
            "The export gives no maximum for '{}', so marks are out of {}; check that {} agrees.",
            gradebook.column, outOf.decimal(), name));
    }
}

// Blackboard translates its status words, and only the English ones can be told from a mark.
void noteWordsInColumn(const std::vector<Result>& results, const std::vector<Delivery>& deliveries,
                       Strings& notices) {
    Strings words;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const LmsRecord& held = deliveries[index].held;
        if (!held.points &&
            findBy(results[index].withheld, &Doubt::kind, DoubtKind::MarkInLms) != nullptr)
            addOnce(words, "“" + printableLine(held.mark) + "”");
    }
    if (words.empty()) return;
    notices.push_back(format(
        "Blackboard's export has {} in place of points, so those students' marks are withheld. If "
        "that is a status such as Needs Grading, export the column again with Blackboard set to "
        "English. Or add --replace-marks, which also replaces marks that were entered there.",
        shorten(join(words, ", "), 200)));
}

}  // namespace

std::string renderGradesCsv(const std::vector<Result>& results) {
    Strings problems;
    for (const Result& result : results) {
        for (const ProblemResult& problem : result.problems) addOnce(problems, problem.id);
    }
    Table table = {{"student", "name", "id", "email", "status"}};
    append(table[0], problems);
    append(table[0], {"adjustment", "total", "out_of", "flags", "team", "ready"});
    for (const Result& result : results) {
        const Identity& who = result.student;
        Strings row = asText({who.key, who.name, who.sisId.empty() ? who.lmsId : who.sisId,
                              who.email, nameOf(result.standing)});
        for (const std::string& id : problems) {
            const ProblemResult* problem = findBy(result.problems, &ProblemResult::id, id);
            row.push_back(problem == nullptr || problem->hasError() ? ""
                                                                    : problem->score.decimal());
        }
        Rational adjustment;
        for (const Adjustment& each : result.adjustments) adjustment += each.points;
        const auto mark = markOf(result);
        Strings flags;
        for (const Doubt& flag : result.allFlags()) addOnce(flags, flag.sentence());
        append(row, {adjustment.decimal(), mark ? mark->decimal() : "", result.maxScore.decimal(),
                     asSpreadsheetText(join(flags, "; ")), asSpreadsheetText(result.team),
                     isReady(result) ? "yes" : "no"});
        table.push_back(std::move(row));
    }
    return writeCsv(table);
}

std::vector<Doubts> exportFlagsOf(const std::vector<Result>& results,
                                  const std::vector<Delivery>& deliveries,
                                  const Manifest& manifest) {
    const Lms lms = destinationOf(manifest);
    std::vector<Doubts> all(results.size());
    if (lms == Lms::None) return all;
    const Importer importer(results, deliveries, manifest, lms);
    std::map<std::string, std::set<std::string>> teamMarks;
    for (const Result& result : results) {
        if (!result.team.empty())
            teamMarks[result.team].insert(isReady(result) ? result.score.exact() : "");
    }
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Result& result = results[index];
        Doubts& flags = all[index];
        if (result.standing == Standing::Excused && lms != Lms::Canvas &&
            !has(result.flags, Doubt{DoubtKind::ExcusedInLms, {nameOf(lms)}}))
            flags.push_back({DoubtKind::CannotExcuse, {nameOf(lms)}});
        if (!isReady(result)) continue;
        if (deliveries[index].held.isLocked) flags.push_back({DoubtKind::LockedInMoodle});
        if (!importer.canAddress(index)) flags.push_back({DoubtKind::NoIdForLms, {nameOf(lms)}});
        if (result.score > result.maxScore && lms == Lms::Moodle)
            flags.push_back({DoubtKind::CappedInMoodle});
        if (result.score > result.maxScore && lms == Lms::Brightspace)
            flags.push_back({DoubtKind::NeedsCanExceed});
        if (lms == Lms::Canvas && !result.team.empty() && teamMarks[result.team].size() > 1)
            flags.push_back({DoubtKind::TeamMarksDiffer});
    }
    return all;
}

ClassFiles renderImportFiles(const std::vector<Result>& results,
                             const std::vector<Delivery>& deliveries, const Manifest& manifest,
                             Strings& notices) {
    const Lms destination = destinationOf(manifest);
    ClassFiles files;
    for (const Lms lms : {Lms::Canvas, Lms::Moodle, Lms::Blackboard, Lms::Brightspace}) {
        // If the course's LMS is unknown, a file is also written for any LMS that has an id for
        // some student.
        const Importer importer(results, deliveries, manifest, lms);
        bool isWanted = lms == Lms::Canvas || lms == Lms::Moodle || lms == destination;
        for (std::size_t index = 0; destination == Lms::None && !isWanted && index < results.size();
             ++index)
            isWanted = importer.canAddress(index);
        if (isWanted) files[lowerCase(nameOf(lms)) + ".csv"] = importer.render();
    }
    if (destination == Lms::Blackboard && !manifest.gradebook.hasComments)
        notices.emplace_back(
            "blackboard.csv has no feedback, as that could replace comments of yours. Export the "
            "column with its comments and give it with --roster, or send feedback from "
            "mail-merge.csv.");
    if (!results.empty()) noteScale(manifest, results[0].maxScore, notices);
    const auto isWithheld = [](const Result& result) {
        return !isReady(result) && result.standing != Standing::Excused;
    };
    if (const std::size_t withheld = std::ranges::count_if(results, isWithheld); withheld > 0) {
        notices.push_back(
            format("{} withheld, and left out of the import files and feedback. Settle each in the "
                   "overrides file or with `assay review`; `confirmed: true` accepts a mark in "
                   "spite of a doubt.",
                   withheld == 1 ? "1 mark is" : format("{} marks are", withheld)));
    }
    if (manifest.gradebook.lms == Lms::Blackboard) noteWordsInColumn(results, deliveries, notices);
    for (std::size_t index = 0; index < results.size() && !manifest.replacesLmsMarks; ++index) {
        if (deliveries[index].held.mark.empty() || results[index].standing != Standing::Graded ||
            isReady(results[index]))
            continue;
        notices.emplace_back(
            "Where students who handed in have another mark in the LMS, --replace-marks exports "
            "the new one.");
        break;
    }
    return files;
}

}  // namespace assay
