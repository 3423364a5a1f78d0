#include "course/roster/exports.hpp"

#include "course/roster/cells.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

/// A column of marks, as its heading describes it.
struct GradeItem {
    std::size_t column = 0;
    std::string title;
    std::optional<std::string> maximum;
    bool takesPoints = true;
};

// Blackboard writes 1,000 for a thousand, which elsewhere could be 1.
std::string withoutThousandsCommas(const std::string& number) {
    static const Pattern grouped(R"([1-9]\d{0,2}(?:,\d{3})+)");
    return grouped.fullMatch(number) ? replaceAll(number, ",", "") : number;
}

std::optional<GradeItem> gradeItemIn(const std::string& heading, Lms lms) {
    static const Pattern canvas(R"((.+) \(\d+\))");
    static const Pattern blackboard(R"((.+?) ?(?:\[[^\[\]:]*: ?([^\[\]]*)\])? ?\|\d+)");
    static const Pattern amountAndKind(R"((\d[\d.,' ]*\d|\d) ?(.*))");
    static const Pattern brightspace(
        R"((?i)(.+?) (Points Grade|Grade Symbol|Scheme Symbol|Text Grade)(?: ?<(.*)>)?)");
    static const Pattern maxPoints(R"((?i)MaxPoints: ?([^ ]*))");
    if (lms == Lms::Canvas) {
        const Match match = canvas.fullMatch(heading);
        return match ? std::optional(GradeItem{0, match[1]}) : std::nullopt;
    }
    const Match match = (lms == Lms::Blackboard ? blackboard : brightspace).fullMatch(heading);
    if (!match) return std::nullopt;
    GradeItem item{0, match[1]};
    if (lms == Lms::Brightspace) {
        item.takesPoints = lowerCase(match[2]) == "points grade" &&
                           (match[3].empty() || lowerCase(match[3]).starts_with("numeric"));
        if (const Match maximum = maxPoints.search(match[3])) item.maximum = maximum[1];
    } else if (const Match parts = amountAndKind.fullMatch(match[2])) {
        // An upload is read as the column is displayed, so a percentage is out of 100.
        const std::string kind = lettersOf(parts[2]);
        item.maximum = kind == "percentage" ? "100" : withoutThousandsCommas(parts[1]);
        item.takesPoints = !isOneOf(kind, {"text", "letter", "completeincomplete"});
    } else if (!match[2].empty()) {
        item.maximum = match[2];
    }
    return item;
}

std::optional<GradeItem> chooseItem(const Strings& header, const ColumnChoice& choice, Lms lms) {
    std::vector<GradeItem> found;
    Strings titles, headings;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const std::string heading = cleanCell(header[column]);
        std::optional<GradeItem> item = gradeItemIn(heading, lms);
        if (!item) continue;
        item->column = column;
        if (heading == cleanCell(choice.title)) return item;
        addOnce(titles, item->title);
        if (wordsOf(item->title) == wordsOf(choice.title)) found.push_back(*item);
    }
    // Brightspace may export one item both as points and as a symbol.
    if (lms == Lms::Brightspace && std::ranges::any_of(found, &GradeItem::takesPoints))
        std::erase_if(found, [](const GradeItem& item) { return !item.takesPoints; });
    headings.reserve(found.size());
    for (const GradeItem& item : found) headings.push_back(cleanCell(header[item.column]));
    if (found.size() > 1) {
        throw InputError(format("'{}' could be '{}'; give the whole heading with --column",
                                choice.title, join(headings, "' or '")));
    }
    if (found.empty() && choice.required) {
        throw InputError(format("has no column of marks called '{}'; {}", choice.title,
                                suggest(choice.title, titles)));
    }
    return found.empty() ? std::nullopt : std::optional(found[0]);
}

// In any language, it is the row with a label and no ID.
const Strings* pointsPossibleRow(const Table& rows) {
    const std::size_t id = findHeading(rows[0], {"id"}).value_or(0);
    for (std::size_t row = 1; row < std::min<std::size_t>(rows.size(), 4); ++row) {
        const std::string label =
            lettersOf(join({rows[row].begin(), rows[row].begin() + static_cast<long>(id)}, ""));
        if (!label.empty() && cleanCell(rows[row][id]).empty()) return &rows[row];
    }
    return nullptr;
}

LmsRecord recordIn(std::string cell, Lms lms) {
    // An earlier attempt's mark may follow, as in Needs Grading(8.00).
    static const Pattern attempted(
        R"((?i)(?:needs (?:grading|marking)|in progress) ?(?:\((.*)\))?)");
    LmsRecord record;
    if (const Match match = attempted.fullMatch(cell); match && lms == Lms::Blackboard) {
        record.handedIn = true;
        cell = match[1];
    }
    const std::string word = lettersOf(cell);
    if (word.empty() || word == "na") return record;
    record.points = numberIn(replaceAll(cell, "%", ""));
    record.excused = isOneOf(word, {"ex", "excused", "exempt"});
    record.mark = cell;
    return record;
}

}  // namespace

Lms exporterOf(const Table& rows) {
    const Strings& header = rows[0];
    const auto hasItem = [&](Lms lms) {
        return std::ranges::any_of(header, [&](const std::string& heading) {
            return gradeItemIn(cleanCell(heading), lms).has_value();
        });
    };
    if (findHeading(header, {"student", "lastname"}) && findHeading(header, {"id"}) &&
        (findHeading(header, {"sisloginid", "sisuserid"}) ||
         (findHeading(header, {"section"}) && hasItem(Lms::Canvas))))
        return Lms::Canvas;
    if (findHeading(header, {"endoflineindicator"}) ||
        (findHeading(header, {"orgdefinedid", "username"}) && hasItem(Lms::Brightspace)))
        return Lms::Brightspace;
    if (hasItem(Lms::Blackboard) ||
        (findHeading(header, {"lastaccess"}) && findHeading(header, {"availability"})))
        return Lms::Blackboard;
    return Lms::None;
}

std::vector<LmsRecord> readExport(const Table& rows, const ColumnChoice& choice,
                                  Gradebook& gradebook) {
    std::vector<LmsRecord> records(rows.size());
    std::optional<GradeItem> item;
    if (!choice.earlier.empty()) item = chooseItem(rows[0], {choice.earlier}, gradebook.lms);
    if (!item) item = chooseItem(rows[0], choice, gradebook.lms);
    if (!item) {
        // One of the other columns may be this assignment's, under another name.
        const bool hasOthers = std::ranges::any_of(rows[0], [&](const std::string& heading) {
            return gradeItemIn(cleanCell(heading), gradebook.lms).has_value();
        });
        for (LmsRecord& record : records) record.isUnknown = hasOthers;
        return records;
    }
    gradebook.column = cleanCell(rows[0][item->column]);
    if (!item->takesPoints) {
        throw InputError(
            format("'{}' does not take points; grade it by points in {}, and export it again",
                   gradebook.column, nameOf(gradebook.lms)));
    }
    if (const Strings* points = gradebook.lms == Lms::Canvas ? pointsPossibleRow(rows) : nullptr)
        item->maximum = cleanCell((*points)[item->column]);
    if (item->maximum) {
        gradebook.maximum = numberIn(*item->maximum);
        gradebook.decimalComma = hasDecimalComma(*item->maximum);
        if (gradebook.maximum.value_or(0) <= 0) {
            throw InputError(
                format("'{}' is out of '{}', so marks cannot be scaled to it; give it "
                       "points in {}, and export it again",
                       gradebook.column, *item->maximum, nameOf(gradebook.lms)));
        }
    }
    const auto feedback = findHeading(rows[0], {"feedbacktolearner", "feedbacktouser"});
    gradebook.hasComments = feedback.has_value();
    const bool hasThousands =
        gradebook.lms == Lms::Blackboard && gradebook.maximum >= 1000 && !gradebook.decimalComma;
    const auto notes = findHeading(rows[0], {"gradingnotes", "markingnotes"});
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const std::string cell = cleanCell(rows[row][item->column]);
        records[row] = recordIn(hasThousands ? withoutThousandsCommas(cell) : cell, gradebook.lms);
        if (feedback) records[row].feedback = rows[row][*feedback];
        if (notes) records[row].notes = rows[row][*notes];
        gradebook.decimalComma =
            gradebook.decimalComma || (records[row].points && hasDecimalComma(records[row].mark));
    }
    return records;
}

}  // namespace assay
