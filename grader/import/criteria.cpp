#include "import/criteria.hpp"

#include <utility>

#include "harness/cases/generated_cases.hpp"
#include "import/given_files.hpp"
#include "intake/file_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

/// Checks that are worth the same, and are scored together.
struct CheckGroup {
    std::string name;
    Rational each;
    bool hidden = false;
    Strings checks;
};

std::optional<Rational> pointsIn(const std::string& tag) {
    static const Pattern points(
        R"((?i)\[(?:(?:weight|points?|pts?|marks?|(?:max_)?score)\s*[=:]?\s*([\d.]+)|([\d.]+)\s*(?:points?|pts?|marks?))\])");
    const Match match = points.fullMatch(tag);
    return match ? Rational::parse(match[1] + match[2]) : std::nullopt;
}

// A test's path in the course's folder: without the testcases/<problem>/ that importing adds.
std::string originalPathOf(const std::string& file) {
    const Strings parts = split(file, "/");
    return parts.size() > 2 ? join({parts.begin() + 2, parts.end()}, "/") : file;
}

// A case's folder, a GoogleTest suite, the first tag that is a topic, or else the test's file.
CheckGroup groupOf(const OfferedCheck& check) {
    static const Pattern suiteAndTest(R"((?:\w+/)?(\w+(?:\.\w+)*)(?:/\w+)?\.\w+(?:/\w+)*)");
    static const Pattern setting(R"(\[(?:[.!#@].*|(?:timeout|valgrind)\W.*)\])");
    CheckGroup group{"", 1};
    for (const std::string& tag : check.tags) {
        if (const auto points = pointsIn(tag)) {
            group.each = *points;
        } else if (saysHidden(tag) || tag.starts_with("[visibility=after")) {
            group.hidden = true;
        } else if (group.name.empty() && !setting.fullMatch(tag)) {
            group.name = tag.substr(1, tag.size() - 2);
        }
    }
    if (check.file.empty() && check.name.starts_with("commands/")) {
        group.name = "commands/" + split(check.name, "/")[1];
        return group;
    }
    if (check.name == generatedCheck) return {check.name, 1};
    const bool isCase = check.file.empty() && check.name.starts_with("cases/");
    if (const Match match = suiteAndTest.fullMatch(check.name); match && !isCase) {
        group.name = match[1];
    } else if (group.name.empty()) {
        group.name = isCase ? folderOf(check.name) : fs::path(check.file).stem().string();
    }
    // A method in Java has no tag unless its course thought of one.
    if (check.file.ends_with(".java") && contains(lowerCase(check.name), "hidden"))
        group.hidden = true;
    // A suite's own words may be about secrets; its files' names and a case's path are labels.
    group.hidden = group.hidden || saysHidden(isCase ? check.name : originalPathOf(check.file));
    return group;
}

// A pattern, where one selects just these, keeps the rubric short and takes in tests added later.
Strings patternsFor(const CheckGroup& group, const Strings& checks,
                    const std::vector<OfferedCheck>& offered) {
    const std::string& name = group.name;
    for (const std::string& pattern :
         {name + ".*", "*/" + name + ".*", name + "/*", "[" + name + "]", std::string("*")}) {
        if (std::ranges::is_permutation(namesMatching(pattern, offered), checks)) return {pattern};
    }
    return checks;
}

// A check that unwritten code fails, from this group if possible. A visible group never gets a
// hidden check, as its criterion would show it.
std::string companionFor(const CheckGroup& group, const std::vector<CheckGroup>& groups,
                         const std::set<std::string>& unwritten) {
    std::vector<CheckGroup> choices = {group};
    append(choices, groups);
    for (const CheckGroup& other : choices) {
        for (const std::string& check : other.checks) {
            if (!unwritten.contains(check) && (group.hidden || !other.hidden)) return check;
        }
    }
    return "";
}

}  // namespace

bool isLabelledHidden(const OfferedCheck& check) { return groupOf(check).hidden; }

std::vector<DraftCriterion> criteriaFor(const std::vector<OfferedCheck>& offered,
                                        const std::set<std::string>& unwritten,
                                        const std::set<std::string>& withheld) {
    std::vector<CheckGroup> groups;
    for (const OfferedCheck& check : offered) {
        if (check.isOptional) continue;
        CheckGroup own = groupOf(check);
        own.hidden = own.hidden || withheld.contains(check.name);
        const auto known = std::ranges::find_if(groups, [&](const CheckGroup& other) {
            return other.name == own.name && other.each == own.each && other.hidden == own.hidden;
        });
        (known == groups.end() ? groups.emplace_back(std::move(own)) : *known)
            .checks.push_back(check.name);
    }
    std::vector<DraftCriterion> criteria;
    Strings ids;
    for (const CheckGroup& group : groups) {
        const bool isPath = group.name.starts_with("cases/") || group.name.starts_with("commands/");
        std::string title = isPath ? group.name.substr(group.name.find('/') + 1) : group.name;
        if (group.hidden && !saysHidden(title)) title.insert(0, "hidden ");
        if (std::ranges::any_of(groups, [&](const CheckGroup& other) {
                return &other != &group && other.name == group.name && other.hidden == group.hidden;
            }))
            title.insert(0, format("{}-point ", group.each.exact()));
        const std::string companion = companionFor(group, groups, unwritten);
        Strings earned, given;
        for (const std::string& check : group.checks)
            (unwritten.contains(check) && !companion.empty() ? given : earned).push_back(check);
        if (!earned.empty()) {
            criteria.push_back(
                {newId(lowerCase(title), ids), title, group.each * Rational(std::ssize(earned)),
                 patternsFor(group, earned, offered), earned.size() > 1, group.hidden});
        }
        if (given.empty()) continue;
        const Rational points = group.each * Rational(std::ssize(given));
        given.push_back(companion);
        criteria.push_back({newId(lowerCase(title) + (earned.empty() ? "" : "_rest"), ids),
                            earned.empty() ? title : title + ", the rest", points, given, false,
                            group.hidden});
    }
    return criteria;
}

}  // namespace assay::importing
