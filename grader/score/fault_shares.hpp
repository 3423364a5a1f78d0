#pragma once

#include "rubric/rubric.hpp"

/// What a program's check earns that fails only in white space, prompts or undefined behaviour.
namespace assay {

/// From 0 to 1. The shares of several such faults multiply.
Rational shareOf(const Problem& problem, const CheckOutcome& outcome);

/// What a criterion earns for its failed checks, on top of those that passed.
Rational pointsForLesserFaults(const Problem& problem, const Criterion& criterion,
                               const std::vector<const CheckOutcome*>& outcomes);

/// Says so in the failure, if the outcome earns a share for right results.
void explainShare(const Problem& problem, const CheckOutcome& outcome, Failure& failure);

}  // namespace assay
