// The driver's half for GoogleTest.

#include <gtest/gtest.h>

#include "driver.hpp"

namespace assay::suite {
namespace {

class Listener : public testing::EmptyTestEventListener {
    void OnTestStart(const testing::TestInfo& /*test*/) override { noteStart(); }

    void OnTestPartResult(const testing::TestPartResult& result) override {
        if (result.skipped()) noteSkip();
        if (!result.failed()) return;
        noteFailure(result.file_name() != nullptr ? result.file_name() : "", result.line_number(),
                    result.message());
    }

    // Not at the test's end: a fixture's suite or an environment may still fail.
    void OnTestProgramEnd(const testing::UnitTest& all) override {
        if (all.test_to_run_count() > 0) noteEnd();
    }
};

}  // namespace

std::vector<Test> listTests() {
    testing::InitGoogleTest();
    std::vector<Test> tests;
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int suiteIndex = 0; suiteIndex < all.total_test_suite_count(); ++suiteIndex) {
        const testing::TestSuite& suite = *all.GetTestSuite(suiteIndex);
        if (std::string(suite.name()) == "GoogleTestVerification") continue;
        for (int index = 0; index < suite.total_test_count(); ++index) {
            const testing::TestInfo& test = *suite.GetTestInfo(index);
            const std::string name = std::string(suite.name()) + "." + test.name();
            tests.push_back(
                {name, test.file(), test.line(), {}, name.find("DISABLED_") != std::string::npos});
        }
    }
    numberNamesakes(tests);
    return tests;
}

void runTest(const std::string& name) {
    testing::GTEST_FLAG(filter) = name;
    testing::GTEST_FLAG(also_run_disabled_tests) = true;
    // Left uncaught, an exception keeps the stack that shows where it was thrown.
    testing::GTEST_FLAG(catch_exceptions) = false;
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    if (runOwnMain({"suite"})) return;
    testing::InitGoogleTest();
    [[maybe_unused]] const int ownVerdict = RUN_ALL_TESTS();
}

}  // namespace assay::suite
