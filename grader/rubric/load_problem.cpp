#include "rubric/load_problem.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

std::vector<Tier> readTiers(YamlFile& file, const YamlNode& node) {
    static const Pattern power(R"((1|log n)|n(?:\^([1-5]))?)");
    const YamlMap map(file, node, std::nullopt);
    std::vector<Tier> tiers;
    for (const auto& [key, value] : map.entries()) {
        const Match match = power.fullMatch(key->text);
        const Rational share = map.points(key->text).value_or(0);
        if (!match) {
            file.fault(key->position,
                       "a tier is 1, n, or n^2 up to n^5; a log factor is always allowed");
        } else if (share > 1) {
            file.fault(value->position, "a tier earns a share of the points, from 0 to 1");
        } else {
            tiers.push_back({match[1].empty() ? std::max(match.number(2), 1) : 0, share});
        }
    }
    std::ranges::sort(tiers, {}, &Tier::degree);
    return tiers;
}

Criterion readCriterion(YamlFile& file, const YamlMap& map, const std::string& problem,
                        Strings& ids) {
    Criterion criterion;
    const std::string id = readId(map, ids);
    criterion.id = problem + "." + id;
    criterion.title = map.text("title").value_or(id);
    map.require("points", "1");
    criterion.points = map.points("points").value_or(0);
    criterion.checks = map.texts("checks");
    criterion.checksPosition = map.positionOf("checks");
    for (const std::string& name : map.texts("requires")) {
        criterion.prerequisites.push_back(contains(name, ".") ? name
                                                              : format("{}.{}", problem, name));
    }
    criterion.hint = map.text("hint").value_or("");
    criterion.visibility =
        static_cast<Visibility>(map.choice("visibility", namesOf(Visibility{})).value_or(0));
    criterion.proportional = map.choice("scoring", {"all_or_nothing", "proportional"}) == 1;
    criterion.extraCredit = map.flag("extra_credit");
    criterion.manual = map.flag("manual");
    criterion.statedBound = map.flag("stated_bound");
    if (const YamlNode* tiers = map.find("tiers")) criterion.tiers = readTiers(file, *tiers);

    if (criterion.manual && !criterion.checks.empty()) {
        map.fault("checks", "a manual criterion has no checks; remove one or the other");
    } else if (!criterion.manual && criterion.checks.empty()) {
        map.fault("checks",
                  "this criterion has no checks; add 'checks: Suite.Name' or 'manual: true'");
    }
    if (criterion.statedBound && !criterion.tiers.empty()) {
        map.fault("tiers", "'tiers' and 'stated_bound' need a criterion each; split this one");
    }
    return criterion;
}

// Extends `path` to a cycle through its first criterion, if there is one.
bool findCycle(const Problem& problem, Strings& path, Strings& visited) {
    const Criterion* last = findBy(problem.criteria, &Criterion::id, path.back());
    for (const std::string& next : last != nullptr ? last->prerequisites : Strings{}) {
        path.push_back(next);
        if (next == path.front()) return true;
        if (!has(visited, next)) {
            visited.push_back(next);
            if (findCycle(problem, path, visited)) return true;
        }
        path.pop_back();
    }
    return false;
}

void checkPrerequisites(const Problem& problem, const std::vector<YamlMap>& maps,
                        const Strings& ids) {
    Strings inReportedCycle;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        const Criterion& criterion = problem.criteria[index];
        for (const std::string& id : criterion.prerequisites) {
            const Criterion* needed = findBy(problem.criteria, &Criterion::id, id);
            const std::string name = id.substr(id.find('.') + 1);
            if (needed == nullptr) {
                maps[index].fault("requires", format("'{}' is not a criterion of {}; {}", name,
                                                     problem.id, suggest(name, ids)));
            } else if (needed->manual) {
                maps[index].fault(
                    "requires",
                    format("'{}' is manual, so it cannot be required; remove it", name));
            }
        }
        Strings path = {criterion.id};
        Strings visited;
        if (!has(inReportedCycle, criterion.id) && findCycle(problem, path, visited)) {
            maps[index].fault("requires",
                              format("the prerequisites form a cycle: {}; remove one of them",
                                     join(path, " -> ")));
            append(inReportedCycle, path);
        }
    }
}

std::string readFileName(const YamlMap& map, std::string_view key, const std::string& extension) {
    std::string name = map.text(key).value_or("");
    if (!name.empty() && !Pattern(R"(\w[\w-]*\.)" + extension).fullMatch(name)) {
        map.fault(key, format("'{}' must be a plain file name that ends in .{}", key, extension));
    }
    return name;
}

}  // namespace

std::string readId(const YamlMap& map, Strings& ids) {
    static const Pattern plain(R"(\w[\w-]{0,63})");
    map.require("id", "name");
    std::string id = map.text("id").value_or("");
    if (id.empty()) return id;
    if (!plain.fullMatch(id)) map.fault("id", "an id is made of letters, digits, '_' and '-'");
    if (has(ids, id)) map.fault("id", format("duplicate id '{}'; rename one of them", id));
    ids.push_back(id);
    return id;
}

Rational requiredPoints(const Problem& problem) {
    Rational sum = problem.hiddenPoints;
    for (const Criterion& criterion : problem.criteria) {
        if (!criterion.extraCredit) sum += criterion.points;
    }
    return sum;
}

void checkTotal(const YamlMap& map, const Rational& sum, std::string_view parts) {
    const auto declared = map.points("points");
    if (!declared || *declared == sum) return;
    map.fault("points", format("the points don't add up: this says {}, but the {} make {}; change "
                               "it to {} or adjust them",
                               declared->exact(), parts, sum.exact(), sum.exact()));
}

Problem readProblem(YamlFile& file, const YamlNode& node, Strings& ids) {
    const YamlMap map(file, node,
                      Strings{"id", "title", "points", "file", "java", "criteria", "advice",
                              "forbid", "hidden_points"});
    Problem problem;
    problem.id = readId(map, ids);
    problem.title = map.text("title").value_or(problem.id);
    problem.cppFile = readFileName(map, "file", "cpp");
    if (problem.cppFile.empty()) problem.cppFile = problem.id + ".cpp";
    problem.javaFile = readFileName(map, "java", "java");
    problem.hiddenPoints = map.points("hidden_points").value_or(0);

    std::vector<YamlMap> criteria;
    Strings criterionIds;
    for (const YamlNode* item : map.list("criteria")) {
        criteria.emplace_back(
            file, *item,
            Strings{"id", "title", "points", "checks", "requires", "hint", "visibility", "scoring",
                    "extra_credit", "manual", "tiers", "stated_bound"});
        problem.criteria.push_back(readCriterion(file, criteria.back(), problem.id, criterionIds));
    }
    if (criteria.empty() && problem.hiddenPoints == 0) {
        map.fault("criteria", "this problem has no criteria; list some under 'criteria'");
    }
    checkPrerequisites(problem, criteria, criterionIds);
    checkTotal(map, requiredPoints(problem), "criteria");

    for (const YamlNode* item : map.list("advice")) {
        const YamlMap advice(file, *item, Strings{"loop_variables", "message"});
        advice.require("loop_variables", "[i, j]");
        advice.require("message", "what to do instead");
        problem.advice.push_back(
            {advice.texts("loop_variables"), advice.text("message").value_or("")});
    }
    if (const YamlNode* item = map.find("forbid")) {
        const YamlMap forbid(file, *item, Strings{"headers", "functions"});
        problem.forbidden = {forbid.texts("headers"), forbid.texts("functions")};
    }
    return problem;
}

}  // namespace assay
