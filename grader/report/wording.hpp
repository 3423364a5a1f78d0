#pragma once

#include "model/result.hpp"

/// Pieces of text that several outputs share. All are safe to print, and none is yet escaped.
namespace assay {

std::string outOf(const Rational& score, const Rational& maximum);
/// "file:line", or just the file.
std::string placeOf(const Location& location);
std::string lineOf(const Diagnostic& diagnostic);

/// A criterion's explanation as plain lines: the calls, the reason, the place and the hint.
std::string explanationOf(const ProblemResult& problem, const CriterionResult& criterion);

/// The sentence about points that a kit cannot check; empty if there are none.
std::string hiddenPointsNotice(const Result& result);

/// A word as a POSIX shell needs it typed.
std::string shellWord(const std::string& word);

}  // namespace assay
