#include "course/marks/marks_file.hpp"

#include <utility>

#include "course/migration/old_doubts.hpp"
#include "intake/file_names.hpp"
#include "rubric/yaml_file.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// YamlFile's limit on size, less room for line ends to become CRLF.
constexpr std::size_t largestMarksFile = 250 * kibibyte;

std::string yamlScalar(const std::string& text) {
    static const Pattern plain(R"([A-Za-z0-9][\w./-]*)");
    if (plain.fullMatch(text) && lowerCase(text) != "null") return text;
    // A JSON string is a YAML one. Reading would change these characters unless they are escaped.
    std::string literal = trim(json::dump(text, json::compact));
    for (const auto& [character, escape] : {std::pair{"\u00a0", "\\u00a0"},
                                            {"\u200b", "\\u200b"},
                                            {"\u2212", "\\u2212"},
                                            {"\xc2\x85", "\\u0085"},
                                            {"\x7f", "\\u007f"}})
        literal = replaceAll(literal, character, escape);
    return literal;
}

std::string yamlList(Strings texts) {
    std::ranges::transform(texts, texts.begin(), yamlScalar);
    return "[" + join(texts, ", ") + "]";
}

std::string yamlOf(const Doubt& doubt) {
    Strings fields = {"kind: " + nameOf(doubt.kind)};
    if (!doubt.problem.empty()) fields.push_back("problem: " + yamlScalar(doubt.problem));
    if (!doubt.subject.empty()) fields.push_back("subject: " + yamlList(doubt.subject));
    if (!doubt.details.empty()) fields.push_back("details: " + yamlList(doubt.details));
    return "{" + join(fields, ", ") + "}";
}

std::string yamlOf(const Change& change) {
    Strings fields;
    const auto put = [&](const char* key, const std::string& value) {
        if (!value.empty()) fields.push_back(format("{}: {}", key, yamlScalar(value)));
    };
    const bool isCounted =
        change.kind == ChangeKind::DaysLate || change.kind == ChangeKind::Attempt;
    put("change", nameOf(change.kind));
    put("problem", change.criterion.empty() ? change.problem : "");
    put("criterion", change.criterion);
    put("item", change.item);
    put("file", change.file);
    put("line", change.line > 0 ? std::to_string(change.line) : "");
    if (change.points) fields.push_back("points: " + change.points->exact());
    if (change.outOf) fields.push_back("out_of: " + change.outOf->exact());
    put("points",
        change.kind == ChangeKind::Points && !change.points && !change.removed ? "full" : "");
    put("number", isCounted && !change.removed ? std::to_string(change.number) : "");
    put("text", change.text);
    if (change.doubt) fields.push_back("doubt: " + yamlOf(*change.doubt));
    put("removed", change.removed ? "true" : "");
    put("group", change.group);
    const std::string what = join(fields, ", ");
    fields.clear();
    put("by", change.by);
    put("at", change.at);
    put("id", change.id);
    put("for", change.answer);
    put("replaces", change.replaces);
    if (!change.saw.empty()) fields.push_back("saw: " + yamlList(change.saw));
    if (!change.team.members.empty()) fields.push_back("members: " + yamlList(change.team.members));
    put("work", change.team.work);
    return format("  - {{{},\n     {}}}\n", what, join(fields, ", "));
}

// What each kind of change cannot do without.
void requireFields(const YamlMap& map, const Change& change) {
    const ChangeKind kind = change.kind;
    const auto need = [&](bool isNeeded, const char* key, const char* example) {
        if (isNeeded) map.require(key, example);
    };
    const bool isOfDeduction = kind == ChangeKind::Deduction || kind == ChangeKind::Definition;
    need(kind == ChangeKind::Points || isOfDeduction, "criterion", "problem.criterion");
    need(isOfDeduction || kind == ChangeKind::Adjustment || kind == ChangeKind::Undo, "item", "ID");
    need(!change.problem.empty() && kind != ChangeKind::Definition && kind != ChangeKind::Undo,
         "for", "HASH");
    need(!change.file.empty(), "line", "1");
    if (change.removed) return;
    const bool isExplained = kind == ChangeKind::Adjustment || kind == ChangeKind::Definition;
    need(kind == ChangeKind::Points || isExplained, "points", "1");
    need(kind == ChangeKind::DaysLate || kind == ChangeKind::Attempt, "number", "1");
    need(isExplained || kind == ChangeKind::Comment, "text", "WORDS");
    need(kind == ChangeKind::Seen && change.text.empty(), "doubt", "{kind: not-on-roster}");
    need(kind == ChangeKind::Extension, "text", "2026-12-05 23:59");
    if (kind == ChangeKind::Extension) map.time("text");
}

// As it was typed; YamlMap::text would drop quotation marks.
std::string verbatim(const YamlMap& map, const char* key) {
    return map.text(key) ? map.find(key)->text : "";
}

Doubt readDoubt(YamlFile& file, const YamlNode& node) {
    const YamlMap map(file, node, Strings{"kind", "problem", "subject", "details"});
    map.require("kind", "not-on-roster");
    const std::string name = map.text("kind").value_or("");
    const auto kind = enumNamed<DoubtKind>(name);
    if (!kind && !name.empty())
        map.fault("kind",
                  format("'{}' is not a kind of doubt; copy it from the student's result", name));
    Doubt doubt{kind.value_or(DoubtKind::Other), {}, verbatim(map, "problem")};
    for (const YamlNode* part : map.list("subject")) doubt.subject.push_back(part->text);
    for (const YamlNode* part : map.list("details")) doubt.details.push_back(part->text);
    return doubt;
}

Change readChange(YamlFile& file, const YamlNode& node) {
    const YamlMap map(
        file, node,
        Strings{"change", "problem", "criterion", "item",    "file",    "line", "points",
                "number", "text",    "doubt",     "removed", "group",   "by",   "at",
                "id",     "for",     "replaces",  "saw",     "members", "work", "out_of"});
    map.require("change", "comment");
    map.require("by", "your name");
    map.require("at", "2026-12-05 23:59Z");
    const auto kind = map.choice("change", namesOf(ChangeKind{}));
    if (!kind) return {};
    const auto word = [&](const char* key) { return map.text(key).value_or(""); };
    Change change{.kind = static_cast<ChangeKind>(*kind),
                  .id = word("id"),
                  .at = timeOfChange(map.time("at").value_or(Timestamp()).instant()),
                  .by = word("by"),
                  .problem = word("problem"),
                  .criterion = word("criterion"),
                  .item = word("item"),
                  .file = verbatim(map, "file"),
                  .line = map.integer("line", 1, 10'000'000).value_or(0),
                  .answer = word("for"),
                  .text = verbatim(map, "text"),
                  .removed = map.flag("removed"),
                  .group = verbatim(map, "group"),
                  .replaces = word("replaces"),
                  .team = {.work = word("work")},
                  .outOf = map.points("out_of")};
    for (const YamlNode* key : map.list("members")) change.team.members.push_back(key->text);
    for (const YamlNode* id : map.list("saw")) change.saw.push_back(id->text);
    if (!change.criterion.empty()) change.problem = split(change.criterion, ".")[0];
    change.number =
        map.integer("number", change.kind == ChangeKind::Attempt ? 1 : 0, 100'000).value_or(0);
    if (change.kind != ChangeKind::Points || lowerCase(word("points")) != "full")
        change.points =
            change.kind == ChangeKind::Adjustment ? map.number("points") : map.points("points");
    if (const YamlNode* doubt = map.find("doubt");
        doubt != nullptr && change.kind == ChangeKind::Seen)
        change.doubt = readDoubt(file, *doubt);
    requireFields(map, change);
    if (change.id.empty()) change.id = sha256(yamlOf(change)).substr(0, 12);
    // An assistant's file may be copied in at any time, so it cannot be migrated with the folder.
    if (change.kind == ChangeKind::Seen && !change.doubt)
        change.doubt = doubtFromSentence(std::exchange(change.text, ""));
    return change;
}

}  // namespace

fs::path MarksFile::place() const {
    if (!student.empty()) return safeFileName(student) + ".yaml";
    const Change& first = changes.at(0);
    return fs::path("deductions") / (safeFileName(first.criterion + "." + first.item) + ".yaml");
}

MarksFile readMarksFile(const fs::path& path) {
    YamlFile file(path);
    const YamlMap top(file, file.root(), Strings{"format", "student", "listed_as", "changes"});
    top.integer("format", 1, 1);
    if (top.find("changes") == nullptr)
        top.fault("changes", "this holds no changes; restore it from a copy, or delete it");
    MarksFile marks{verbatim(top, "student"), verbatim(top, "listed_as")};
    for (const YamlNode* node : top.list("changes")) {
        const Change& change = marks.changes.emplace_back(readChange(file, *node));
        if (change.kind != ChangeKind::Definition && change.kind != ChangeKind::Undo)
            top.require("student", "their key in grades.csv");
        if (change.kind == ChangeKind::Definition && !marks.student.empty())
            file.fault(node->position, "a definition is for everyone; move it to deductions/");
    }
    file.throwFaults();
    return marks;
}

std::string toYaml(const MarksFile& file) {
    std::string text =
        "# Written by `assay review`. The latest change to a thing counts.\nformat: 1\n";
    if (!file.student.empty()) text += format("student: {}\n", yamlScalar(file.student));
    if (!file.listedAs.empty() && file.listedAs != file.student)
        text += format("listed_as: {}\n", yamlScalar(file.listedAs));
    text += "changes:\n";
    for (const Change& change : file.changes) text += yamlOf(change);
    if (text.size() > largestMarksFile)
        throw InputError(format(
            "marks/{}: is full; move it into a new folder under marks/, where it still counts",
            file.place().string()));
    return text;
}

}  // namespace assay
