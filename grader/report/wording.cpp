#include "report/wording.hpp"

#include <algorithm>

#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {

std::string outOf(const Rational& score, const Rational& maximum) {
    return score.decimal() + " / " + maximum.decimal();
}

std::string placeOf(const Location& location) {
    return printableLine(location.file) + (location.line > 0 ? format(":{}", location.line) : "");
}

std::string lineOf(const Diagnostic& diagnostic) {
    return (diagnostic.location.file.empty() ? "" : placeOf(diagnostic.location) + ": ") +
           diagnostic.message;
}

std::string explanationOf(const ProblemResult& problem, const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    Strings lines = failure.earlierCalls;
    lines.push_back(failure.counterexample);
    lines.push_back(failure.message);
    lines.push_back(failure.difference);
    if (failure.location.line > 0) lines.push_back("at " + placeOf(failure.location));
    for (const Diagnostic& diagnostic : problem.diagnostics) lines.push_back(lineOf(diagnostic));
    if (!criterion.hint.empty()) lines.push_back("hint: " + criterion.hint);
    std::erase(lines, "");
    return printable(join(lines, "\n"));
}

std::string hiddenPointsNotice(const Result& result) {
    if (result.hiddenPoints == 0) return {};
    return format(
        "Another {} of the {} points are hidden: they are checked only when your work is graded.",
        result.hiddenPoints.decimal(), (result.maxScore + result.hiddenPoints).decimal());
}

std::string shellWord(const std::string& word) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](char character) {
        return isWordCharacter(character) || contains("./-:=,+@", {&character, 1});
    });
    return plain ? word : "'" + replaceAll(word, "'", "'\\''") + "'";
}

}  // namespace assay
