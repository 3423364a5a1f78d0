// The checker: `checker --list` names the checks; otherwise it runs the job on standard input.

#include <fcntl.h>
#include <gtest/gtest.h>
#include <rapidcheck/detail/Results.h>
#include <sys/prctl.h>
#include <sys/time.h>

#include <csignal>
#include <cstdio>
#include <iostream>

#include "calls/runner_link.hpp"
#include "calls/screening.hpp"
#include "checker/decide_check.hpp"
#include "checker/entries.hpp"
#include "checker/session.hpp"
#include "util/error.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr int checkCpuSeconds = 60;

class AssertionListener : public testing::EmptyTestEventListener {
    void OnTestPartResult(const testing::TestPartResult& result) override {
        Session& session = Session::current();
        if (result.skipped()) {
            session.noteFault("it was skipped");
        } else if (result.failed() && result.file_name() != nullptr) {
            session.noteAssertion(result.message());
        } else if (result.failed() && !session.thisCase().failed() && !session.endedEarly()) {
            // GoogleTest gives no file for an exception that left the test's body.
            noteEscapedException(session, result.message());
        }
    }

    static void noteEscapedException(Session& session, const std::string& message) {
        try {
            if (const auto escaped = std::current_exception()) std::rethrow_exception(escaped);
        } catch (const rc::detail::CaseResult& result) {
            if (result.type == rc::detail::CaseResult::Type::Failure)
                return session.noteAssertion(result.description);
            session.noteFault(
                "RC_PRE, RC_DISCARD and RC_SUCCEED need a property; use RC_GTEST_PROP or forCases");
        } catch (...) {
            // GoogleTest's message describes it.
        }
        session.noteFault(message);
    }
};

void explainFatalFailures() {
    static const std::terminate_handler usual = std::set_terminate([] {
        if (Session::exists() && Session::current().thisCase().failed())
            std::cerr << "if a destructor calls the student's code, move that to TearDown. ";
        usual();
    });
}

void listChecks() {
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int suiteIndex = 0; suiteIndex < all.total_test_suite_count(); ++suiteIndex) {
        const testing::TestSuite& suite = *all.GetTestSuite(suiteIndex);
        for (int index = 0; index < suite.total_test_count(); ++index) {
            const testing::TestInfo& test = *suite.GetTestInfo(index);
            std::cout << suite.name() << '.' << test.name() << '\t' << test.file() << '\n';
        }
    }
    for (const std::string& entry : entries()) std::cout << "entry\t" << entry << '\n';
}

CheckOutcome runCheck(Session& session, const std::string& name, const CheckOutcome* calibration,
                      const CheckOptions& options) {
    // Ends a check that loops by itself. Waiting for the runner takes none of this time.
    const itimerval ownTime{{}, {checkCpuSeconds, 0}};
    ::setitimer(ITIMER_PROF, &ownTime, nullptr);
    session.beginCheck(name, calibration, options);
    testing::GTEST_FLAG(filter) = name;
    [[maybe_unused]] const int ownVerdict = RUN_ALL_TESTS();
    return session.endCheck();
}

void runJob(const CheckerJob& job) {
    // Outcomes get a descriptor of their own, so that a check may print.
    std::FILE* results = ::fdopen(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w");
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    const auto report = [&](const CheckOutcome& outcome) {
        std::fputs(json::write(outcome).c_str(), results);
        std::fflush(results);
    };
    Evidence reference;
    if (job.subject == Subject::Submission)
        reference = json::read<Evidence>(readFile(job.calibration)).value();

    RunnerLink runner(job);
    CheckerJob ofReference = job;
    ofReference.runner = job.referenceRunner;
    ofReference.scratch = job.referenceScratch;
    ofReference.data = job.referenceData;
    std::optional<RunnerLink> referenceRunner;
    if (!job.referenceRunner.empty()) referenceRunner.emplace(ofReference);
    Session session(job, runner, referenceRunner ? &*referenceRunner : nullptr);
    session.tryRunner();
    explainFatalFailures();
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new AssertionListener);
    if (job.screening) {
        const auto verdictOf = [&](const std::string& name) {
            const CheckOutcome* calibration = findBy(reference.checks, &CheckOutcome::name, name);
            const auto verdictOn = [&](std::optional<RandomCase> only) {
                return runCheck(session, name, calibration, {.onlyCase = only}).verdict;
            };
            // Most edits leave the answer wrong where it was, however rare such a case is.
            const auto& known = job.screening->counterexamples;
            if (known.contains(name) && verdictOn(known.at(name)) == Verdict::Failed)
                return Verdict::Failed;
            return verdictOn(std::nullopt);
        };
        return screenVariants(job, runner, verdictOf, report);
    }
    for (const std::string& name : job.checks) {
        const CheckOutcome* calibration = findBy(reference.checks, &CheckOutcome::name, name);
        if (calibration != nullptr && calibration->verdict == Verdict::Error) {
            report(*calibration);  // A check that fails the reference must not judge anyone.
            continue;
        }
        report(decideCheck(job, [&](const CheckOptions& options) {
            return runCheck(session, name, calibration, options);
        }));
    }
}

}  // namespace
}  // namespace assay

int main(int count, char** arguments) {
    try {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        const bool listing = count > 1;
        count = 1;
        testing::InitGoogleTest(&count, arguments);
        if (listing) {
            assay::listChecks();
        } else {
            const std::string input(std::istreambuf_iterator<char>(std::cin), {});
            assay::runJob(assay::json::read<assay::CheckerJob>(input).value());
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
