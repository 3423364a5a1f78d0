#include "suite/test_match.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "suite/suite_text.hpp"

namespace assay {
namespace {

std::vector<const suite::Test*> namesakesOf(const suite::Test& test,
                                            const std::vector<suite::Test>& tests) {
    std::vector<const suite::Test*> namesakes;
    for (const suite::Test& one : tests) {
        if (one.givenName == test.givenName && one.file == test.file) namesakes.push_back(&one);
    }
    return namesakes;
}

}  // namespace

void rankOnLines(std::vector<suite::Test>& tests) {
    std::map<std::tuple<std::string, std::string, int>, int> counts;
    const auto countFor = [&](const suite::Test& test) -> int& {
        return counts[{test.givenName, test.file, test.line}];
    };
    for (suite::Test& test : tests) test.rankOnLine = countFor(test)++;
    for (suite::Test& test : tests) test.countOnLine = countFor(test);
}

std::optional<std::string> nameAmong(const std::vector<suite::Test>& present,
                                     const suite::Test& test, const std::vector<suite::Test>& known,
                                     const std::string& text) {
    const std::vector<const suite::Test*> rivals = namesakesOf(test, known);
    std::vector<const suite::Test*> found = namesakesOf(test, present);
    std::erase_if(found, [&](const suite::Test* one) {
        return one->rankOnLine != test.rankOnLine || one->countOnLine != test.countOnLine;
    });
    for (const suite::Test* one : found) {
        if (one->line == test.line) return one->name;
    }
    // A test with a unique name matches on any line, as it may be in the other branch of an #if.
    if (rivals.size() == 1 && found.size() == 1) return found[0]->name;
    // A kit's list may be from a compiler that names another line of the same statement.
    for (const suite::Test* one : found) {
        const auto claimsIt = [&](const suite::Test* rival) { return rival->line == one->line; };
        if (std::ranges::none_of(rivals, claimsIt) && inOneStatement(text, one->line, test.line))
            return one->name;
    }
    return std::nullopt;
}

}  // namespace assay
