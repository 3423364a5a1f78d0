#include "harness/commands/command_verdicts.hpp"

#include "calls/command_run.hpp"
#include "calls/judge_run.hpp"
#include "calls/tool_output.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t findingsListed = 10;

void listFindings(Failure& failure) {
    const std::vector<Diagnostic>& findings = failure.findings;
    failure.kind = FailureKind::Warnings;
    failure.message = findings.size() == 1 ? findings[0].message
                                           : format("{} findings; the first: {}", findings.size(),
                                                    findings[0].message);
    failure.location = findings[0].location;
    Strings others;
    for (std::size_t at = 1; at < std::min(findings.size(), findingsListed); ++at)
        others.push_back(format("{}:{}: {}", findings[at].location.file, findings[at].location.line,
                                findings[at].message));
    if (findings.size() > findingsListed)
        others.push_back(format("and {} more", findings.size() - findingsListed));
    failure.difference = join(others, "\n");
}

// pytest prints a whole test, and marks the line that failed and what it found.
std::string gistOf(const std::string& details) {
    Strings marked = linesOf(details);
    std::erase_if(marked, [](const std::string& line) {
        return !line.starts_with("> ") && !line.starts_with("E ");
    });
    if (marked.empty()) marked = linesOf(trim(details));
    constexpr std::size_t mostLines = 12;
    if (marked.size() > mostLines) {
        marked.resize(mostLines);
        marked.emplace_back("…");
    }
    return endOfOutput(join(marked, "\n"));
}

Failure failureOfTest(const ReportedTest& test, const Strings& ownFiles) {
    const std::string said = trim(test.message).empty() ? trim(test.details) : trim(test.message);
    Failure failure{FailureKind::WrongAnswer, shorten(printableLine(nthLine(said, 0)), 400)};
    if (test.fate == ReportedTest::Fate::Skipped)
        failure.message.insert(0, said.empty() ? "was skipped" : "was skipped: ");
    if (failure.message.empty()) failure.message = "failed";
    failure.difference = gistOf(test.details);
    if (failure.difference == failure.message) failure.difference.clear();
    failure.output = endOfOutput(test.printed);
    failure.location = placeOfCrash(test.details, ownFiles);
    static const Pattern thrown(R"(^[\w.]*(?:Error|Exception)\b)");
    if (thrown.search(said) && !contains(nthLine(said, 0), "Assertion"))
        failure.kind = FailureKind::Exception;
    return failure;
}

}  // namespace

Failure CommandRun::failure() const {
    const std::string said = result.output + result.errors;
    Reply reply = result.reply;
    reply.errors = said.substr(said.size() - std::min(said.size(), protocol::printedLimit));
    recogniseCrash(reply, ownFiles);
    Failure failure{FailureKind::Exit, format("ended with exit status {}", result.status)};
    if (reply.ending != Ending::Returned) {
        failure = failureOfEnding(reply, limits, Called::Program);
    } else {
        failure.findings = findingsIn(said, ownFiles);
        if (!failure.findings.empty()) listFindings(failure);
    }
    failure.counterexample = printable(shorten(command.run, 400));
    // A compiler's warnings may have come before a test's own complaint.
    static const Pattern compiled(R"(: warning: .*\[-W(?:[^c]|c[^l]))");
    if (failure.findings.empty() || compiled.search(said)) failure.output = endOfOutput(said);
    return failure;
}

bool CommandRun::wasPytestInterrupted() const {
    return result.reply.ending != Ending::Returned &&
           contains(result.output, "! KeyboardInterrupt !");
}

Strings CommandRun::withoutHangs(Strings listed) const {
    std::erase_if(listed, [&](const std::string& name) {
        return hangs.contains(name) && findBy(*tests, &ReportedTest::name, name) == nullptr;
    });
    return listed;
}

CheckOutcome CommandRun::outcomeOf(const std::string& check, const CheckOutcome* reference) const {
    CheckOutcome outcome{check, Verdict::Passed};
    recordRun(result.reply, {1}, limits, outcome);
    const std::string name = check.substr(std::min(check.size(), command.check().size() + 1));
    const ReportedTest* test =
        tests && !hangs.contains(name) ? findBy(*tests, &ReportedTest::name, name) : nullptr;
    if (command.results.empty() ? result.succeeded()
                                : test != nullptr && test->fate == ReportedTest::Fate::Passed)
        return outcome;
    outcome.verdict = Verdict::Failed;
    if (command.results.empty()) {
        outcome.failure = failure();
    } else if (test != nullptr) {
        outcome.failure = failureOfTest(*test, ownFiles);
        outcome.failure.counterexample = name;
    } else if (hangs.contains(name)) {
        outcome.failure = hangs.at(name);
        outcome.failure.counterexample = name;
    } else {
        outcome.failure = failureOfUnreported();
        // One test may have stopped the run, and the unreported ones might have passed.
        if (!didNotLoad()) outcome.flags.push_back({DoubtKind::UnreportedTests, {command.name}});
    }
    raiseFlags(outcome, reference);
    return outcome;
}

// pytest reports each file that it cannot load as a failed test, and then runs none.
bool CommandRun::didNotLoad() const {
    const auto isOfFile = [](const ReportedTest& test) {
        return test.message == "collection failure";
    };
    return tests && !tests->empty() && std::ranges::all_of(*tests, isOfFile);
}

Failure CommandRun::failureOfUnreported() const {
    Failure failure = didNotLoad() ? failureOfTest(tests->front(), ownFiles) : this->failure();
    failure.counterexample = printable(shorten(command.run, 400));
    if (didNotLoad()) {
        failure.message = "the tests could not start";
    } else if (result.reply.ending == Ending::Returned) {
        failure.message += tests ? ", and did not run every test"
                                 : format(", and wrote no report to {}", command.results);
    }
    return failure;
}

}  // namespace assay
