#pragma once

#include "score/score.hpp"

/// Where a mark may be undeserved, so that a person should look.
namespace assay {

/// The variable that only `main` sets up, if that may be why the answer fails.
std::optional<Diagnostic> setupThatIsMissed(const SourceFacts& facts, const ProblemResult& result);

/// Whether a mark could be lower if the cases that were skipped had run.
bool restsOnSomeCases(const ProblemResult& result);

/// Flags an answer that does not build, seems to rely on its `main`, or had cases skipped.
void raiseDoubts(const SourceFacts& facts, ProblemResult& result);

}  // namespace assay
