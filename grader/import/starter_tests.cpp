#include "import/starter_tests.hpp"

#include "source/definitions.hpp"
#include "source/java_members.hpp"
#include "util/lists.hpp"

namespace assay::importing {
namespace {

// The solution's version of a test may have more assertions than the starter's.
bool isAsInStarter(const DraftProblem& problem, const OfferedCheck& check) {
    const fs::path file = check.file;
    const auto own =
        problem.tests.find(file.lexically_relative(*file.begin() / fs::path(problem.id)));
    if (own == problem.tests.end()) return false;
    std::string given;
    for (const auto& [path, text] : problem.starterTests) given += wordsOf(tokenize(text).code);
    if (check.file.ends_with(".java")) {
        return std::ranges::all_of(javaMembersOf(own->second), [&](const JavaMember& one) {
            return one.kind != JavaMember::Kind::Method || check.line < one.firstLine ||
                   one.lastLine < check.line ||
                   contains(
                       given,
                       wordsOf(tokenize(own->second.substr(one.begin, one.end - one.begin)).code));
        });
    }
    const auto definitions =
        openTestSuites(definitionsIn(own->second, ""), [](const Definition&) { return true; });
    return std::ranges::all_of(definitions, [&](const Definition& one) {
        const bool makesIt =
            one.tokens.front().line <= check.line && check.line <= one.tokens.back().line;
        return !makesIt || one.kind == Definition::Kind::Macro ||
               contains(given, wordsOf(one.tokens));
    });
}

}  // namespace

std::set<std::string> withheldFrom(const DraftProblem& problem,
                                   const std::vector<OfferedCheck>& offered,
                                   const std::set<std::string>& listedByStarter) {
    std::set<std::string> withheld = problem.hiddenChecks;
    for (const OfferedCheck& check : offered) {
        if (const DraftCommand* command = commandOf(problem, check.name)) {
            if (command->isHidden) withheld.insert(check.name);
            continue;
        }
        const bool isGiven = check.file.empty() ? problem.starterTests.contains(check.name)
                                                : listedByStarter.contains(check.name) &&
                                                      isAsInStarter(problem, check);
        if (!problem.starterTests.empty() && !isGiven) withheld.insert(check.name);
    }
    return withheld;
}

}  // namespace assay::importing
