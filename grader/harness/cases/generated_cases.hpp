#pragma once

#include "harness/cases/case_run.hpp"

/// Cases whose input Assay makes up, and whose answer is the reference's.
namespace assay {

/// The check on inputs in the rubric's format.
constexpr const char* generatedCheck = "generated";
/// What an edit must pass, besides the checks, to make a near miss. No criterion can name it.
constexpr const char* variedCheck = "varied inputs";

/// Runs the reference, and records what it prints. An input on which it crashes is taken to be one
/// that the task rules out.
CheckOutcome recordGenerated(CaseRunner& reference, const ProgramOptions& options,
                             std::uint64_t seed, const std::vector<const StoredCase*>& stored);
/// Likewise, in the rubric's format or else like the stored cases.
CheckOutcome recordVaried(CaseRunner& reference, const ProgramOptions& options, std::uint64_t seed,
                          const std::vector<const StoredCase*>& stored);

/// Lends a runner of the reference to a task; does nothing if there is no reference, as in a kit.
using ReferenceLoan = std::function<void(const std::function<void(CaseRunner&)>&)>;

/// Stops at the first input on which a result is wrong, and shrinks that.
CheckOutcome runGenerated(CaseRunner& runner, const ProgramOptions& options,
                          const CheckOutcome& recorded, const ReferenceLoan& withReference);

/// Whether no result differs. Rounding, white space and a want of steps are overlooked. A run
/// that differs is moved to the front, as it is likely to catch the next edit too.
bool agreesOnVaried(CaseRunner& runner, const ProgramOptions& options,
                    std::vector<ReferenceRun>& runs);

}  // namespace assay
