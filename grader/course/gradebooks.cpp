#include "course/gradebooks.hpp"

#include "util/enum_names.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::string cellFor(const std::optional<Rational>& mark) { return mark ? mark->decimal() : ""; }

Strings asText(Strings cells) {
    for (std::string& cell : cells) cell = asSpreadsheetText(cell);
    return cells;
}

Rational maximumOf(const std::vector<Result>& results) {
    return results.empty() ? 0 : results[0].maxScore;
}

// Moodle asks for the grade on its own scale, which may not be the rubric's.
std::string worksheetGrade(const Result& result, const Worksheet& worksheet, const Strings& row) {
    std::optional<Rational> mark = markOf(result);
    const std::string maximum = worksheet.maximumColumn ? row[*worksheet.maximumColumn] : "";
    const auto scale = Rational::parse(replaceAll(trim(maximum), ",", "."));
    if (mark && scale && result.maxScore > 0)
        mark = std::min(*mark * *scale / result.maxScore, *scale);
    return contains(maximum, ",") ? replaceAll(cellFor(mark), ".", ",") : cellFor(mark);
}

}  // namespace

std::optional<Rational> markOf(const Result& result) {
    const bool known = result.standing == Standing::Graded ||
                       (result.standing == Standing::Missing && result.flags.empty());
    return known ? std::optional(result.score) : std::nullopt;
}

std::string renderGradesCsv(const std::vector<Result>& results) {
    Strings problems;
    for (const Result& result : results) {
        for (const ProblemResult& problem : result.problems) addOnce(problems, problem.id);
    }
    Table table = {{"student", "name", "id", "email", "status"}};
    append(table[0], problems);
    append(table[0], {"adjustment", "total", "out_of", "flags"});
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
        append(row, {adjustment.decimal(), cellFor(markOf(result)), result.maxScore.decimal(),
                     asSpreadsheetText(join(result.allFlags(), "; "))});
        table.push_back(row);
    }
    return writeCsv(table);
}

std::string renderCanvasCsv(const std::vector<Result>& results, const Manifest& manifest) {
    const std::string column =
        manifest.canvasColumn.empty() ? manifest.title : manifest.canvasColumn;
    Table table = {asText({"Student", "ID", "SIS User ID", "SIS Login ID", "Section", column}),
                   {"Points Possible", "", "", "", "", maximumOf(results).decimal()}};
    for (const Result& result : results) {
        const Identity& who = result.student;
        // Canvas matches by ID first, so another LMS's number there would mark the wrong student.
        table.push_back(asText({who.name, manifest.gradebook == Lms::Canvas ? who.lmsId : "",
                                who.sisId, who.login, who.section}));
        table.back().push_back(result.standing == Standing::Excused ? "EX"
                                                                    : cellFor(markOf(result)));
    }
    return writeCsv(table);
}

std::string renderMoodleCsv(const std::vector<Result>& results, const Manifest& manifest) {
    if (manifest.worksheet) {
        const Worksheet& worksheet = *manifest.worksheet;
        Table table = worksheet.rows;
        for (Strings& row : table) {
            row.resize(std::max(row.size(), table[0].size()));
            // The other cells go back as they came, line breaks and all, unless one could run.
            for (std::string& cell : row) {
                if (!cell.starts_with('\'') && asSpreadsheetText(cell).starts_with('\''))
                    cell.insert(0, "'");
            }
            const std::string id = participantId(row[worksheet.identifierColumn]);
            const auto owner = std::ranges::find_if(
                results, [&](const Result& result) { return result.student.lmsId == id; });
            if (!id.empty() && owner != results.end() && markOf(*owner))
                row[worksheet.gradeColumn] = worksheetGrade(*owner, worksheet, row);
        }
        return writeCsv(table);
    }
    const bool participants = manifest.gradebook == Lms::Moodle;
    Table table = {
        participants
            ? Strings{"Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"}
            : asText({"Full name", "ID number", "Username", "Email address", manifest.title})};
    for (const Result& result : results) {
        const Identity& who = result.student;
        if (participants && who.lmsId.empty()) continue;
        const std::string mark = cellFor(markOf(result));
        table.push_back(asText(participants
                                   ? Strings{"Participant " + who.lmsId, who.name, mark,
                                             result.maxScore.decimal(), "-"}
                                   : Strings{who.name, who.sisId, who.login, who.email, mark}));
    }
    return writeCsv(table);
}

}  // namespace assay
