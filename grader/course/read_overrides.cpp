#include "course/overrides.hpp"
#include "rubric/yaml_file.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

std::optional<std::string> findStudent(YamlFile& file, const YamlNode& name,
                                       const std::vector<Handin>& handins) {
    const std::string wanted = foldedName(trim(name.text));
    Strings keys, found;
    for (const Handin& handin : handins) {
        const Identity& who = handin.student;
        if (who.key == name.text) return who.key;
        keys.push_back(who.key);
        for (const std::string& alias :
             {who.key, who.name, who.lmsId, who.sisId, who.login, who.email}) {
            if (!alias.empty() && foldedName(alias) == wanted) addOnce(found, who.key);
        }
    }
    if (found.size() == 1) return found[0];
    file.fault(name.position, found.empty() ? format("'{}' is not in this class; {}", name.text,
                                                     suggest(name.text, keys))
                                            : format("'{}' could be {}; write one of those",
                                                     name.text, join(found, " or ")));
    return std::nullopt;
}

std::vector<ManualMark> readManualMarks(YamlFile& file, const YamlNode& node,
                                        const Rubric& rubric) {
    std::map<std::string, Rational> maxima;
    Strings ids;
    for (const Problem& problem : rubric.problems) {
        for (const Criterion& criterion : problem.criteria) {
            if (!criterion.manual) continue;
            maxima[criterion.id] = criterion.points;
            ids.push_back(criterion.id);
        }
    }
    std::vector<ManualMark> marks;
    const YamlMap map(file, node, ids);
    for (const auto& [key, value] : map.entries()) {
        ManualMark mark{key->text, 0, ""};
        if (value->kind == YamlNode::Kind::Null) continue;
        if (value->kind == YamlNode::Kind::Map) {
            const YamlMap details(file, *value, Strings{"points", "comment"});
            details.require("points", "1");
            mark = {key->text, details.points("points").value_or(0),
                    details.text("comment").value_or("")};
        } else {
            mark.points = map.points(key->text).value_or(0);
        }
        if (mark.points > maxima[key->text]) {
            file.fault(value->position,
                       format("{} is worth {} at most; give a bonus as an adjustment", key->text,
                              maxima[key->text].exact()));
        }
        marks.push_back(mark);
    }
    return marks;
}

Override readOverride(YamlFile& file, const YamlNode& node, const Rubric& rubric) {
    const YamlMap map(
        file, node,
        Strings{"extension", "days_late", "excused", "comment", "manual", "adjustments"});
    Override decided;
    decided.extension = map.time("extension");
    decided.daysLate = map.integer("days_late", 0, 1000);
    decided.excused = map.flag("excused");
    decided.comment = map.text("comment").value_or("");
    if ((decided.extension || decided.daysLate) && !rubric.late) {
        map.fault(decided.extension ? "extension" : "days_late",
                  "the rubric has no late policy; add 'late' to it, or remove this");
    }
    if (const YamlNode* manual = map.find("manual"))
        decided.manualMarks = readManualMarks(file, *manual, rubric);
    for (const YamlNode* item : map.list("adjustments")) {
        const YamlMap adjustment(file, *item, Strings{"points", "comment"});
        adjustment.require("points", "-1");
        adjustment.require("comment", "the reason, which the student will see");
        decided.adjustments.push_back({"adjustment", adjustment.number("points").value_or(0),
                                       adjustment.text("comment").value_or("")});
    }
    return decided;
}

}  // namespace

Overrides readOverrides(const fs::path& path, const Rubric& rubric,
                        const std::vector<Handin>& handins) {
    YamlFile file(path);
    const YamlMap top(file, file.root(), Strings{"format", "students"});
    top.integer("format", 1, 1);
    Overrides overrides;
    if (const YamlNode* students = top.find("students")) {
        const YamlMap map(file, *students, std::nullopt);
        for (const auto& [name, value] : map.entries()) {
            const auto key = findStudent(file, *name, handins);
            const Override decided = readOverride(file, *value, rubric);
            if (key && !overrides.emplace(*key, decided).second) {
                file.fault(name->position,
                           format("{} is listed twice; join the two entries", *key));
            }
        }
    }
    file.throwFaults();
    return overrides;
}

}  // namespace assay
