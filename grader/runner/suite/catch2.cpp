// The driver's half for Catch2, versions 2 and 3.

#if __has_include(<catch2/catch_all.hpp>) && !defined(ASSAY_CATCH_2)
#include <catch2/catch_all.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <array>

#include "driver.hpp"

namespace assay::suite {
namespace {

std::string wantedName;

#if CATCH_VERSION_MAJOR >= 3
using Base = Catch::StreamingReporterBase;
using AssertionReply = void;
#else
class Reporter;
using Base = Catch::StreamingReporterBase<Reporter>;
using AssertionReply = bool;
#endif

class Reporter : public Base {
public:
    using Base::Base;
    static std::string getDescription() { return "tells Assay how one test fared"; }

    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        Base::testCaseStarting(test);
        // A name of just "*" selects every test.
        isWanted_ = test.name == wantedName;
        mayFail_ = test.okToFail();
        if (isWanted_) noteStart();
    }

    void assertionStarting(const Catch::AssertionInfo& /*assertion*/) override {}

    AssertionReply assertionEnded(const Catch::AssertionStats& stats) override {
        if (isWanted_ && !mayFail_ && !stats.assertionResult.isOk()) note(stats);
        return AssertionReply(true);
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        if (isWanted_ && mayFail_ && stats.totals.testCases.failed > 0)
            noteFailure("", 0, "the test should have failed, but it passed");
#if CATCH_VERSION_MAJOR > 3 || (CATCH_VERSION_MAJOR == 3 && CATCH_VERSION_MINOR >= 3)
        if (isWanted_ && stats.totals.testCases.skipped > 0) noteSkip();
#endif
        if (isWanted_) noteEnd();
        Base::testCaseEnded(stats);
    }

private:
    void note(const Catch::AssertionStats& stats) const {
        const Catch::AssertionResult& result = stats.assertionResult;
        const bool threw = result.getResultType() == Catch::ResultWas::ThrewException;
        std::string details;
        if (result.getResultType() == Catch::ResultWas::DidntThrowException)
            details = "nothing was thrown\n";
        if (!threw && result.hasExpandedExpression())
            details += "with " + result.getExpandedExpression() + "\n";
        if (threw) details += "it threw an exception\n";
        for (const Catch::MessageInfo& info : stats.infoMessages) details += info.message + "\n";
        for (std::size_t index = 1; index < m_sectionStack.size(); ++index)
            details += "in the section: " + m_sectionStack[index].name + "\n";
        noteFailure(result.getSourceInfo().file, static_cast<int>(result.getSourceInfo().line),
                    details);
    }

    bool isWanted_ = false;
    bool mayFail_ = false;
};

CATCH_REGISTER_REPORTER("assay", Reporter)

std::string specFor(const std::string& name) {
    std::string spec;
    for (const char character : name) {
        if (std::string_view("\\,[]\"~*").find(character) != std::string_view::npos) spec += '\\';
        spec += character;
    }
    return spec;
}

}  // namespace

std::vector<Test> listTests() {
    std::vector<Test> tests;
    for (const auto& registered : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
        const Catch::TestCaseInfo& test = registered.getTestCaseInfo();
        const std::string tags = test.tagsAsString();
        tests.push_back({test.name,
                         test.lineInfo.file,
                         static_cast<int>(test.lineInfo.line),
                         {},
                         test.isHidden()});
        for (std::size_t at = 0, end = 0; (end = tags.find(']', at)) != std::string::npos;
             at = end + 1)
            tests.back().tags.push_back(tags.substr(at, end + 1 - at));
    }
    numberNamesakes(tests);
    // Catch2 numbers those that have no name, and so differently in each build.
    for (Test& test : tests) {
        if (test.givenName.rfind("Anonymous test case ", 0) == 0) test.givenName.clear();
    }
    return tests;
}

extern "C" int assayRunCatch() {
    // The session is never destroyed, as that would free the tests that the suite's globals
    // registered.
    static auto* const session = new Catch::Session;
    const std::array<const char*, 5> arguments = {"suite", "--reporter", "assay", "--rng-seed",
                                                  "1"};
    session->applyCommandLine(arguments.size(), arguments.data());
    session->configData().testsOrTags = {specFor(wantedName)};
    return session->run();
}

void runTest(const std::string& name) {
    // Catch2 selects by a pattern that ignores case, and runs nothing if two names are alike.
    const auto& registered = Catch::getRegistryHub().getTestCaseRegistry().getAllTests();
    const std::vector<Test> tests = listTests();
    for (std::size_t at = 0; at < tests.size(); ++at) {
        const_cast<Catch::TestCaseInfo&>(registered[at].getTestCaseInfo()).name =
            tests[at].name == name ? name : "\x01" + std::to_string(at) + "\x01";
    }
    wantedName = name;
    if (!runOwnMain({"suite"})) assayRunCatch();
}

}  // namespace assay::suite
