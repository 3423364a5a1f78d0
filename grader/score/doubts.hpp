#pragma once

#include "rubric/rubric.hpp"

/// Where a mark may be undeserved, so that a person should look.
namespace assay {

/// The flag of an answer that gets nothing because it does not build.
std::string unbuiltFlag(const ProblemResult& result);

/// The variable that only `main` sets up, if that may be why the answer fails.
std::optional<Diagnostic> setupThatIsMissed(const Problem& problem, const Answer& answer,
                                            const ProblemResult& result);

/// Whether a mark could be lower if the cases that were skipped had run.
bool restsOnSomeCases(const ProblemResult& result);
void doubtSkippedCases(ProblemResult& result);

/// Flags an answer that does not build, seems to rely on its `main`, or had cases skipped.
void raiseDoubts(const Problem& problem, const Answer& answer, ProblemResult& result);

}  // namespace assay
