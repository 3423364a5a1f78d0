#include <map>

#include "rubric/load_commands.hpp"
#include "rubric/load_files.hpp"
#include "rubric/load_problem.hpp"
#include "rubric/prerequisites.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::int64_t currentFormat = 1;

Limits readLimits(YamlFile& file, const YamlNode& node) {
    Limits limits;
    Strings keys;
    auto collect = [&](const char* key, std::int64_t /*value*/) { keys.emplace_back(key); };
    limits.describe(collect);
    const YamlMap map(file, node, keys);
    const std::map<const std::int64_t*, std::int64_t> largeMaxima = {
        {&limits.stepSurplus, Limits::unlimited},
        {&limits.stepFloor, 100'000'000'000},
        {&limits.depth, 4'000'000}};
    auto read = [&](std::string_view key, std::int64_t& value) {
        const std::int64_t most = largeMaxima.contains(&value) ? largeMaxima.at(&value) : 100'000;
        const YamlNode* given = map.find(key);
        const bool isLifted =
            most == Limits::unlimited && given != nullptr && given->text == "unlimited";
        value = isLifted ? most : map.integer(key, 1, most).value_or(value);
    };
    limits.describe(read);
    return limits;
}

LatePolicy readLatePolicy(YamlFile& file, const YamlNode& node) {
    const YamlMap map(
        file, node,
        Strings{"due", "time_zone", "grace_minutes", "penalty_per_day", "cutoff_days", "attempt"});
    LatePolicy policy;
    map.require("due", "2026-12-05 23:59");
    policy.due = map.time("due");
    policy.timeZone = map.text("time_zone").value_or("");
    if (policy.due && !policy.due->offset) map.require("time_zone", "America/New_York");
    policy.position = map.positionOf("time_zone");
    policy.grace = std::chrono::minutes(map.integer("grace_minutes", 0, 100'000).value_or(0));
    policy.cutoffDays = map.integer("cutoff_days", 0, 1000);
    policy.attempt =
        static_cast<AttemptRule>(map.choice("attempt", namesOf(AttemptRule{})).value_or(0));

    const std::string penalty = map.text("penalty_per_day").value_or("0");
    policy.penaltyIsShare = penalty.ends_with('%');
    const auto amount =
        Rational::parse(trim(penalty.substr(0, penalty.size() - (policy.penaltyIsShare ? 1 : 0))));
    if (!amount || *amount < 0) {
        map.fault("penalty_per_day",
                  "write the penalty as points, such as 2, or a share, such as 10%");
    }
    policy.penaltyPerDay = amount.value_or(0) * Rational(1, policy.penaltyIsShare ? 100 : 1);
    return policy;
}

Rational addProblems(YamlFile& file, const YamlMap& owner, const std::string& sheet,
                     const ProblemDefaults& defaults, Rubric& rubric, Strings& ids) {
    Rational total;
    for (const YamlNode* node : owner.list("problems")) {
        Problem problem = readProblem(file, *node, defaults, ids);
        problem.sheet = sheet;
        total += requiredPoints(problem);
        rubric.problems.push_back(std::move(problem));
    }
    return total;
}

// Tests are compiled as the code that they test is.
void linkTestedProblems(YamlFile& file, Rubric& rubric) {
    Strings testable;
    for (const Problem& problem : rubric.problems) {
        if (problem.testsOf.empty() && !problem.isAllManual()) testable.push_back(problem.id);
    }
    for (Problem& problem : rubric.problems) {
        if (problem.testsOf.empty()) continue;
        if (!has(testable, problem.testsOf)) {
            file.fault(problem.testsOfPosition,
                       format("'{}' is not a problem with code to test; {}", problem.testsOf,
                              suggest(problem.testsOf, testable)));
            continue;
        }
        CompileOptions tested = findBy(rubric.problems, &Problem::id, problem.testsOf)->compile;
        for (const std::string& flag : tested.flags) addOnce(problem.compile.flags, flag);
        for (const auto& [language, standard] : tested.standards)
            problem.compile.standards.try_emplace(language, standard);
        problem.compile.positions.merge(tested.positions);
    }
}

}  // namespace

Rubric loadRubric(const fs::path& path) {
    YamlFile file(path);
    // A newer format may have other keys, so say that first and alone.
    const YamlMap unchecked(file, file.root(), std::nullopt);
    if (const auto version = unchecked.integer("format", 1, 1000); version > currentFormat) {
        unchecked.fault("format", format("format {} needs a newer Assay; this one reads format {}",
                                         *version, currentFormat));
        file.throwFaults();
    }
    const YamlMap top(
        file, file.root(),
        Strings{"format", "title", "points", "seed", "published", "java_release", "limits", "late",
                "compile", "near_miss", "sheets", "problems", "packages", "submissions"});
    top.require("format", "1");

    Rubric rubric;
    rubric.path = path.lexically_normal();
    rubric.hash = sha256(file.text());
    rubric.title = top.text("title").value_or("Assignment");
    rubric.seed = top.integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1);
    rubric.published = top.flag("published");
    rubric.javaRelease =
        static_cast<int>(top.integer("java_release", 8, 25).value_or(rubric.javaRelease));
    rubric.packages = readPackages(top);
    if (const YamlNode* limits = top.find("limits")) rubric.limits = readLimits(file, *limits);
    if (const YamlNode* late = top.find("late")) rubric.late = readLatePolicy(file, *late);
    if (const YamlNode* submissions = top.find("submissions"))
        rubric.checksPerHour =
            YamlMap(file, *submissions, Strings{"per_hour"}).integer("per_hour", 1, 100'000);

    const ProblemDefaults defaults{readCompileOptions(file, top, {}),
                                   readNearMissShare(top).value_or(0)};
    Strings ids;
    Rational total;
    for (const YamlNode* node : top.list("sheets")) {
        const YamlMap sheet(file, *node, Strings{"id", "title", "points", "problems"});
        sheet.require("problems", "[...]");
        const Rational points = addProblems(file, sheet, readId(sheet, ids), defaults, rubric, ids);
        checkTotal(sheet, points, "problems");
        total += points;
    }
    total += addProblems(file, top, "", defaults, rubric, ids);
    checkPrerequisites(file, rubric);
    linkTestedProblems(file, rubric);
    checkTotal(top, total, "problems");
    if (rubric.problems.empty())
        top.fault("problems", "there are no problems; list some under 'problems'");
    file.throwFaults();
    return rubric;
}

}  // namespace assay
