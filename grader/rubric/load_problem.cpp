#include "rubric/load_problem.hpp"

#include "rubric/load_commands.hpp"
#include "rubric/load_deductions.hpp"
#include "rubric/load_files.hpp"
#include "rubric/load_like_reference.hpp"
#include "rubric/load_program.hpp"
#include "util/enum_names.hpp"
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

std::vector<FailureKind> readHintKinds(const YamlMap& map) {
    Strings names = namesOf(FailureKind{});
    std::erase(names, nameOf(FailureKind::None));
    std::vector<FailureKind> kinds;
    for (const std::string& name : map.texts("hint_for")) {
        if (has(names, name)) {
            kinds.push_back(enumNamed<FailureKind>(name).value());
        } else {
            map.fault("hint_for",
                      format("'{}' is not a kind of failure; {}", name, suggest(name, names)));
        }
    }
    if (!kinds.empty() && map.find("hint") == nullptr)
        map.fault("hint_for", "this says when a hint is shown; add a 'hint', or remove it");
    return kinds;
}

Strings readHintPrerequisites(const YamlMap& map, const std::string& problem, Strings earlier) {
    std::erase(earlier, map.text("id").value_or(""));
    Strings ids;
    for (const std::string& name : map.texts("hint_requires")) {
        const std::string id =
            name.starts_with(problem + ".") ? name.substr(problem.size() + 1) : name;
        if (!has(earlier, id))
            map.fault(
                "hint_requires",
                format("'{}' is not an earlier criterion of this problem; name one that is", name));
        ids.push_back(format("{}.{}", problem, id));
    }
    if (!ids.empty() && map.find("hint") == nullptr)
        map.fault("hint_requires", "this says when a hint is shown; add a 'hint', or remove it");
    return ids;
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
    criterion.prerequisitesPosition = map.positionOf("requires");
    criterion.hint = map.text("hint").value_or("");
    criterion.hintFor = readHintKinds(map);
    criterion.hintPrerequisites = readHintPrerequisites(map, problem, ids);
    criterion.visibility =
        static_cast<Visibility>(map.choice("visibility", namesOf(Visibility{})).value_or(0));
    criterion.proportional = map.choice("scoring", {"all_or_nothing", "proportional"}) == 1;
    criterion.extraCredit = map.flag("extra_credit");
    criterion.manual = map.flag("manual");
    criterion.statedBound = map.flag("stated_bound");
    if (const YamlNode* tiers = map.find("tiers")) criterion.tiers = readTiers(file, *tiers);

    criterion.noLeaks = map.flag("no_leaks");
    criterion.noWarnings = map.flag("no_warnings");
    if (criterion.noWarnings) {
        if (criterion.manual || !criterion.checks.empty())
            map.fault("no_warnings", "'no_warnings' needs a criterion of its own; split this one");
        criterion.checks = {warningsCheck};
    } else if (criterion.manual && !criterion.checks.empty()) {
        map.fault("checks", "a manual criterion has no checks; remove one or the other");
    } else if (!criterion.manual && criterion.checks.empty()) {
        map.fault("checks",
                  "this criterion has no checks; add 'checks: Suite.Name' or 'manual: true'");
    }
    if (criterion.statedBound && !criterion.tiers.empty()) {
        map.fault("tiers", "'tiers' and 'stated_bound' need a criterion each; split this one");
    }
    readDeductions(file, map, criterion);
    return criterion;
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

std::optional<Rational> readNearMissShare(const YamlMap& map) {
    const auto share = map.share("near_miss");
    if (share != Rational(1)) return share;
    map.fault("near_miss", "a wrong answer must not get all the points; write a share such as 60%");
    return std::nullopt;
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

Problem readProblem(YamlFile& file, const YamlNode& node, const ProblemDefaults& shared,
                    Strings& ids) {
    Strings keys = Strings{"id",      "title",    "points", "files",  "use_reference",
                           "compile", "criteria", "advice", "forbid", "hidden_points"};
    append(keys, Strings{"suite", "tests_of", "near_miss", "working_folder", "absent_files"});
    for (const LanguageRow& row : languages()) {
        if (!row.fileKey.empty()) keys.push_back(row.fileKey);
    }
    append(keys, Strings{"program", "build", "commands", "like_reference"});
    const YamlMap map(file, node, keys);
    Problem problem;
    problem.id = readId(map, ids);
    problem.title = map.text("title").value_or(problem.id);
    problem.compile = readCompileOptions(file, map, shared.compile);
    problem.nearMissShare = readNearMissShare(map).value_or(shared.nearMissShare);
    readDeliverables(file, map, problem);
    // An edit to the student's own tests could catch a bug by luck.
    if (!problem.testsOf.empty()) problem.nearMissShare = 0;
    problem.hiddenPoints = map.points("hidden_points").value_or(0);
    readProgram(file, map, problem);
    readCommands(file, map, problem);
    readLikeReference(file, map, problem);
    problem.absentFiles = map.texts("absent_files");
    problem.workingFolder = map.text("working_folder").value_or("");
    if (!std::ranges::all_of(problem.workingFolder,
                             [](char one) { return isWordCharacter(one) || one == '-'; }))
        map.fault("working_folder",
                  "'working_folder' must be the name of one folder, such as build");

    std::vector<YamlMap> criteria;
    Strings criterionIds;
    for (const YamlNode* item : map.list("criteria")) {
        criteria.emplace_back(
            file, *item,
            Strings{"id", "title", "points", "checks", "requires", "hint", "visibility", "scoring",
                    "extra_credit", "manual", "tiers", "stated_bound", "no_warnings", "deductions",
                    "hint_for", "hint_requires", "no_leaks"});
        problem.criteria.push_back(readCriterion(file, criteria.back(), problem.id, criterionIds));
        const Criterion& read = problem.criteria.back();
        if (read.noLeaks && (!problem.program || read.manual || read.noWarnings))
            criteria.back().fault("no_leaks",
                                  "'no_leaks' is for the checks of a whole program; in a check of "
                                  "a function, call expectNoLeak()");
    }
    if (criteria.empty() && problem.hiddenPoints == 0) {
        map.fault("criteria", "this problem has no criteria; list some under 'criteria'");
    }
    const bool namesFiles = map.find("files") != nullptr ||
                            std::ranges::any_of(languages(), [&](const LanguageRow& row) {
                                return map.find(row.fileKey) != nullptr;
                            });
    // With no stub or solution under the usual name, there is no reason to want that file.
    const auto isPresent = [&](const char* folder) {
        return fs::exists(file.path().parent_path() / folder / problem.deliverables[0].files[0]);
    };
    if (problem.isAllManual() && !namesFiles && !isPresent("student_template") &&
        !isPresent("reference"))
        problem.deliverables = {{.files = {everyFile}}};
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
