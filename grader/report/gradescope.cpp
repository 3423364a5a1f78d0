#include "report/ci_formats.hpp"
#include "report/fixes.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// Gradescope shows nobody their total if any test is hidden. So a hidden one is only counted in a
// test that sums them up, and staff read its details in the log.
json::Value withHiddenSummedUp(const json::Value& tests, const Rational& score,
                               const Rational& maximum) {
    json::Value shown = json::Value::array();
    for (const json::Value& test : tests) {
        if (test["visibility"] != nameOf(Visibility::Hidden)) shown.push_back(test);
    }
    if (shown.size() == tests.size()) return shown;
    shown.push_back({{"name", "Hidden criteria"},
                     {"score", json::points(score)},
                     {"max_score", json::points(maximum)},
                     {"status", score >= maximum ? "passed" : "failed"},
                     {"output", "The details of these criteria are hidden."},
                     {"output_format", "text"},
                     {"visibility", "visible"}});
    return shown;
}

// What a student must know to hand in better. Other flags are the instructor's.
void addWhatWasNotGraded(const Result& result, Strings& summary) {
    for (const Doubt& flag : result.flags) {
        if (flag.kind == DoubtKind::UnreadFile)
            summary.push_back("Not graded: " + flag.subject.at(0) + ", which " +
                              flag.details.at(0));
        if (flag.kind == DoubtKind::UnrecognisedFiles)
            summary.push_back("Handed in, but not graded: " + flag.subject.at(0));
    }
}

// Gradescope shows each entry by its visibility. A near miss's points could reveal a hidden
// criterion's, so they are as hidden as the problem's most hidden criterion.
void addNearMiss(const ProblemResult& problem, const std::string& number, json::Value& tests) {
    Visibility ofPoints = Visibility::Visible;
    for (const CriterionResult& criterion : problem.criteria) {
        if (ofPoints != Visibility::Hidden && criterion.visibility != Visibility::Visible)
            ofPoints = criterion.visibility == Visibility::Hidden
                           ? Visibility::Hidden
                           : std::max(ofPoints, criterion.visibility);
    }
    const NearMiss& slip = *problem.nearMiss;
    const auto add = [&](const std::string& title, const Rational& points,
                         const std::string& output, Visibility visibility) {
        tests.push_back({{"name", format("{}: {}", problem.title, title)},
                         {"number", number},
                         {"score", json::points(points)},
                         {"max_score", 0},
                         {"status", "passed"},
                         {"output", output},
                         {"output_format", "text"},
                         {"visibility", nameOf(visibility)}});
    };
    add(titleOf(slip), slip.points, "at " + placesOf(slip) + "\n" + howPointsArise(problem),
        ofPoints);
    add("The edit", 0, explanationOf(slip), Visibility::AfterDueDate);
}

}  // namespace

std::string renderGradescope(const Result& result, const std::string& nextCheck) {
    json::Value tests = json::Value::array();
    Strings summary;
    if (result.hasError()) {
        summary.emplace_back(
            "The grader failed on this submission, so the score is incomplete and is NOT your "
            "mark. Tell your instructor.");
    }
    const Doubts flags = result.allFlags();
    if (findBy(flags, &Doubt::kind, DoubtKind::OutOfTime) != nullptr) {
        summary.emplace_back(
            "The time ran out, so this score has only what was earned until then. Look for an "
            "endless loop or very slow code. If there is none, this is NOT your mark: tell your "
            "instructor.");
    }
    // The size of a loss could tell a hidden score.
    const bool hidesAny = std::ranges::any_of(result.problems, [](const ProblemResult& problem) {
        return std::ranges::any_of(problem.criteria, [](const CriterionResult& criterion) {
            return criterion.visibility != Visibility::Visible;
        });
    });
    if (const std::string first = firstThingToFix(result); !first.empty() && !hidesAny)
        summary.push_back(first);
    int problemNumber = 0;
    bool holdsPoints = false;
    Rational hiddenScore, hiddenMaximum;
    for (const ProblemResult& problem : result.problems) {
        int number = 0;
        bool hasHidden = false;
        ++problemNumber;
        for (const CriterionResult& criterion : problem.criteria) {
            hasHidden = hasHidden || criterion.visibility == Visibility::Hidden;
            // Manual points belong in the assignment's outline on Gradescope.
            if (criterion.status == Status::Manual) continue;
            if (criterion.visibility == Visibility::Hidden) {
                hiddenScore += criterion.score;
                hiddenMaximum += criterion.extraCredit ? 0 : criterion.maxScore;
            } else if (criterion.visibility != Visibility::Visible) {
                holdsPoints = true;
            }
            const std::string& output = criterion.failure.output;
            const std::string explanation = criterion.status == Status::Error
                                                ? "The grader failed here; this is not your mark."
                                                : explanationOf(problem, criterion);
            tests.push_back(
                {{"name", problem.title + ": " + criterion.title},
                 {"number", format("{}.{}", problemNumber, ++number)},
                 {"score", json::points(criterion.score)},
                 {"max_score", json::points(criterion.extraCredit ? 0 : criterion.maxScore)},
                 {"status", criterion.status == Status::Passed ? "passed" : "failed"},
                 {"output", output.empty() ? explanation
                                           : format("{}\nit printed:\n{}", explanation, output)},
                 {"output_format", "text"},
                 {"visibility", nameOf(criterion.visibility)}});
        }
        if (const auto& slip = problem.nearMiss) {
            if (hasHidden) hiddenScore += slip->points;
            addNearMiss(problem, format("{}.{}", problemNumber, ++number), tests);
            summary.push_back(format(
                "{}, {}", titleOf(*slip),
                explanationOf(NearMiss{
                    .file = slip->file, .line = slip->line, .otherPlaces = slip->otherPlaces})));
        }
        for (const Diagnostic& advice : problem.advice)
            summary.push_back("Advice: " + lineOf(advice));
        append(summary, problem.notes);
    }
    // The size of a penalty could tell the hidden score, so only its reason is given.
    for (const Adjustment& adjustment : result.adjustments) summary.push_back(adjustment.comment);
    // Gradescope also hides the total while a test waits for its date, as a near miss's edit does.
    const auto isHeld = [](const json::Value& test) {
        return test["visibility"] == nameOf(Visibility::AfterDueDate) ||
               test["visibility"] == nameOf(Visibility::AfterPublished);
    };
    if (std::ranges::any_of(tests, isHeld) && !result.hasError())
        summary.push_back(holdsPoints ? "Some criteria, and so your total, are shown later."
                                      : format("Your total is {}.", result.score.decimal()));
    tests = withHiddenSummedUp(tests, hiddenScore, hiddenMaximum);
    if (!nextCheck.empty()) {
        for (json::Value& test : tests) test["visibility"] = nameOf(Visibility::AfterPublished);
        summary.resize(result.hasError() ? 1 : 0);
        summary.push_back(format(
            "This hand-in is kept, and counts like any other. You have used this hour's checks, so "
            "its results stay hidden until marks are published. To see them sooner, hand it in "
            "again from {}.",
            nextCheck));
    }
    addWhatWasNotGraded(result, summary);
    return json::dump({{"score", json::points(result.score)},
                       {"output", printable(join(summary, "\n"))},
                       {"output_format", "text"},
                       {"visibility", "visible"},
                       {"stdout_visibility", "hidden"},
                       {"extra_data", {{"flags", sentencesOf(flags)}}},
                       {"tests", tests}},
                      json::indented);
}

}  // namespace assay
