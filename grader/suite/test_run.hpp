#pragma once

#include "calls/budget.hpp"
#include "calls/caller.hpp"
#include "calls/runner_link.hpp"
#include "model/project.hpp"
#include "runner/suite/record.hpp"

namespace assay {

/// Runs the tests of a built suite, each in a process and a folder of its own.
class TestRun {
public:
    TestRun(const CheckerJob& job, const Project& project)
        : job_(job), project_(project), runner_(job), caller_(runner_) {}

    /// With the files as the project names them. It is a failure if the suite cannot be loaded.
    std::variant<std::vector<suite::Test>, Failure> list();
    /// `reference` is how the reference fared, and null while that is being found out.
    CheckOutcome run(const std::string& test, const CheckOutcome* reference) {
        return run(test, reference, test);
    }
    CheckOutcome run(const std::string& test, const CheckOutcome* reference,
                     const std::string& nameInBuild);
    static CheckOutcome notBuilt(const std::string& test);
    /// Whether a test that must fail came through with fewer failures than it has assertions.
    bool isDisarmed(const std::string& canary);

private:
    struct Result {
        Reply reply;
        suite::Record record;
    };
    Result attempt(suite::Order order, const Allowance& allowance);
    Result runThroughDeaths(suite::Order& order, const Allowance& allowance);
    Failure failureOfAssertion(const suite::Record& record) const;
    Failure failureOfLeak(suite::Order order, const suite::Record& record,
                          const Allowance& allowance);

    const CheckerJob& job_;
    const Project& project_;
    RunnerLink runner_;
    Caller caller_;
};

}  // namespace assay
