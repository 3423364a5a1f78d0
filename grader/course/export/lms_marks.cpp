#include "course/export/lms_marks.hpp"

#include "util/enum_names.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Rational shareOf(const Result& result) {
    return result.maxScore > 0 ? result.score / result.maxScore : 0;
}

bool holds(const LmsRecord& held, const Exported& mark, const Rational& outOf,
           const Gradebook& gradebook) {
    // An export rounds what it shows: to two decimals, or to a whole number if it has none.
    const bool isRounded =
        gradebook.lms == Lms::Moodle && held.mark.find_first_of(".,") == std::string::npos;
    const Rational slack = isRounded ? Rational(1, 2) : Rational(51, 10'000);
    const Rational points = scaledFor(gradebook.lms, mark.share * outOf, outOf, gradebook);
    return held.points && *held.points - points <= slack && points - *held.points <= slack;
}

}  // namespace

std::optional<Rational> markOf(const Result& result) {
    const bool known = result.standing == Standing::Graded ||
                       (result.standing == Standing::Missing && result.withheld.empty());
    return known ? std::optional(result.score) : std::nullopt;
}

bool isReady(const Result& result) { return markOf(result) && result.withheld.empty(); }

Lms destinationOf(const Manifest& manifest) {
    const Lms lms =
        manifest.gradebook.lms != Lms::None ? manifest.gradebook.lms : manifest.download;
    return lms == Lms::Gradescope || lms == Lms::Inbox ? Lms::None : lms;
}

bool hasUnverifiedIds(const Manifest& manifest) {
    return manifest.ids == Lms::Moodle && !manifest.gradebook.worksheet && !manifest.isIndividual;
}

bool coversOnlyPart(const Rules& rules) {
    std::size_t covered = 0;
    for (const ProblemResult& problem : rules.unanswered) covered += problem.criteria.size();
    return covered < rules.criteria.size();
}

std::string partCovered(const Rules& rules) {
    if (!coversOnlyPart(rules)) return "";
    Strings parts;
    for (const ProblemResult& problem : rules.unanswered) {
        const std::size_t all = std::ranges::count_if(
            rules.criteria,
            [&](const CriterionRule& rule) { return rule.id.starts_with(problem.id + "."); });
        if (problem.criteria.size() >= all) {
            parts.push_back(problem.id);
            continue;
        }
        for (const CriterionResult& criterion : problem.criteria) parts.push_back(criterion.id);
    }
    return join(parts, ", ");
}

bool wouldScalePart(Lms lms, const Rational& outOf, const Manifest& manifest) {
    const Gradebook& gradebook = manifest.gradebook;
    return gradebook.lms == lms && gradebook.maximum.value_or(outOf) != outOf &&
           !manifest.scalesPart && coversOnlyPart(manifest.rules);
}

bool isImportWithheld(Lms lms, const Rational& outOf, const Manifest& manifest) {
    return (lms == Lms::Moodle && hasUnverifiedIds(manifest)) ||
           wouldScalePart(lms, outOf, manifest);
}

Rational scaledFor(Lms lms, const Rational& score, const Rational& outOf,
                   const Gradebook& gradebook) {
    const Rational maximum = gradebook.lms == lms ? gradebook.maximum.value_or(outOf) : outOf;
    const Rational scaled = outOf > 0 ? score / outOf * maximum : score;
    return lms == Lms::Moodle ? std::min(scaled, maximum) : scaled;
}

std::optional<Doubt> conflictWithLms(const Result& result, const LmsRecord& held,
                                     const StudentHistory& history, const Manifest& manifest) {
    const Gradebook& gradebook = manifest.gradebook;
    const bool handedIn = result.standing != Standing::Missing;
    if (held.mark.empty() || held.excused || (manifest.replacesLmsMarks && handedIn))
        return std::nullopt;
    const auto isHeld = [&](const Exported& mark) {
        return holds(held, mark, result.maxScore, gradebook);
    };
    // Nobody who has been given a mark for their work is taken down to a missing student's zero.
    if (isHeld({shareOf(result)}) ||
        ((handedIn || held.points == 0) && std::ranges::any_of(history.exported, isHeld)))
        return std::nullopt;
    return Doubt{DoubtKind::MarkInLms, {nameOf(gradebook.lms), held.mark}};
}

void forgetReplacedExports(const Result& result, const LmsRecord& held, StudentHistory& history,
                           const Manifest& manifest) {
    const auto imported = std::ranges::find_if(history.exported, [&](const Exported& mark) {
        return holds(held, mark, result.maxScore, manifest.gradebook);
    });
    if (imported != history.exported.end())
        history.exported.erase(history.exported.begin(), imported);
}

void noteExport(const Result& result, StudentHistory& history) {
    if (isReady(result) &&
        (history.exported.empty() || history.exported.back().share != shareOf(result)))
        history.exported.push_back({shareOf(result)});
}

}  // namespace assay
