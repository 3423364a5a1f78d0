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

std::string titleOf(const NearMiss& nearMiss);
/// Its lines, as in "a.c:3, 7 and 9".
std::string placesOf(const NearMiss& nearMiss);
/// Its line, and unless they are withheld, the slip and the diff.
std::string explanationOf(const NearMiss& nearMiss);

/// The earlier criterion whose explanation serves for this one too, or null.
const CriterionResult* sameCauseAs(const ProblemResult& problem, const CriterionResult& criterion);
/// The criteria that were lost for the same reason as this one, and cost points.
std::vector<const CriterionResult*> lostWith(const ProblemResult& problem,
                                             const CriterionResult& cause);

/// "1 point", "0.5 points".
std::string pointsText(const Rational& points);

/// The sentence on what a problem's near miss adds, and why that much.
std::string howPointsArise(const ProblemResult& problem);

/// The sentence about points that a kit cannot check; empty if there are none.
std::string hiddenPointsNotice(const Result& result);

}  // namespace assay
