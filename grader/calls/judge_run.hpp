#pragma once

#include "calls/runner.hpp"
#include "model/limits.hpp"

/// How a run ended, judged alike for checks, stored cases and a suite's tests.
namespace assay {

enum class Called { Function, Program };

/// Adds what a run used and did to its check's outcome.
void recordRun(const Reply& reply, const Allowance& allowance, const Limits& limits,
               CheckOutcome& outcome);

/// Once the verdict is known, flags what the runs did that a person should look at.
void raiseFlags(CheckOutcome& outcome, const CheckOutcome* reference = nullptr);

/// Why a run did not return, and where it stopped.
Failure failureOfEnding(const Reply& reply, const Limits& limits, Called called = Called::Function);
/// Whether a program was stopped after its input had ended, which its failure then says.
bool ranOnPastInput(const Reply& reply);

/// A clause on the file that a call looked for in vain; empty if there was none.
std::string describeAbsentFile(const Reply& reply);

/// On a `scanf` that read too few values, if there was one.
std::optional<Clue> describeShortScan(const Reply& reply);

/// Sentences about harmless things that a call did. They never quote the student's output.
Strings describeEvents(const Reply& reply, const Limits& limits);

/// The start of what a run printed, fit for a report.
std::string echoOf(std::string_view printed);

/// Why a check that needs to write cannot fail anyone unless the runner `allowsWriting`.
constexpr const char* cannotWrite =
    "it needs files to be written, which the uid sandbox allows only from Linux 5.9";

}  // namespace assay
