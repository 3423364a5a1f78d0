#include "import/course_tests.hpp"

#include <utility>

#include "import/observer.hpp"
#include "source/file_kinds.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::importing {

std::vector<FoundTest> takeOtherTests(Files& files, FoundSuite& suite, const Strings& studentsFiles,
                                      Builder builder) {
    std::vector<FoundTest> tests;
    for (const auto& [path, text] : suite.others) {
        if (isSourceFile(path) && isTestProgram(text, suite.headers)) tests.push_back({path});
    }
    if (builder == Builder::Course) {
        for (const std::string& path : std::exchange(suite.sources, {})) tests.push_back({path});
    }
    const Files before = files;
    append(tests, takeScriptTests(files));
    // A manifest knows better than a name.
    for (const std::string& path : studentsFiles) {
        if (before.contains(path)) files[path] = before.at(path);
        std::erase_if(tests, [&](const FoundTest& test) { return test.path == path; });
    }
    return tests;
}

std::vector<FoundCase> takeAllCases(Files& files, const Files& course, const FoundSuite& suite,
                                    const std::vector<FoundTest>& tests) {
    Files data, users = overlaid(suite.files, suite.others);
    std::vector<FoundCase> cases = takeCommandLineCases(files, data);
    bool hasOwnTests = false;
    for (const FoundTest& test : tests) {
        if (test.kind == FoundTest::Kind::Script) continue;
        users[test.path] = course.at(test.path);
        hasOwnTests = true;
    }
    for (FoundCase& found : takeCases(files, users)) {
        while (findBy(cases, &FoundCase::name, found.name) != nullptr) found.name += '_';
        // An input with no answer is more likely the data of those tests.
        if (found.parts.size() > 1 || !hasOwnTests) {
            cases.push_back(std::move(found));
        } else {
            data[found.origin] = found.parts.at(".in");
        }
    }
    files.merge(data);
    return cases;
}

void dropRunners(Draft& draft, std::vector<FoundTest>& tests, Strings others, bool hasCases) {
    for (const FoundTest& test : tests) {
        if (test.kind != FoundTest::Kind::Script) others.push_back(test.path);
    }
    Strings runners;
    std::erase_if(tests, [&](const FoundTest& test) {
        const bool isRunner = test.kind == FoundTest::Kind::Script &&
                              onlyRunsOthers(draft.course.at(test.path), others, hasCases);
        if (isRunner) runners.push_back(test.path);
        return isRunner;
    });
    if (runners.empty()) return;
    draft.decisions.push_back(
        format("Assay runs your tests itself, and not with {}. Anything else that is checked "
               "there needs a line under 'commands'.",
               join(runners, ", ")));
}

}  // namespace assay::importing
