#include <algorithm>

#include "report/ci_formats.hpp"
#include "report/markup.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t annotationsPerKind = 10;
constexpr std::size_t longestAnnotation = 3000;
constexpr std::size_t summaryLimit = 900'000;

std::string asData(const std::string& text) {
    return replaceAll(replaceAll(printable(text), "%", "%25"), "\n", "%0A");
}

std::string asProperty(const std::string& text) {
    return replaceAll(replaceAll(asData(text), ":", "%3A"), ",", "%2C");
}

std::string annotation(const char* kind, const std::string& folder, const Location& where,
                       const std::string& title, const std::string& message) {
    const std::string place =
        where.file.empty()
            ? ""
            : format("file={},line={},", asProperty(folder + where.file), std::max(where.line, 1));
    return format("::{} {}title={}::{}\n", kind, place, asProperty(title),
                  shorten(asData(shorten(message, longestAnnotation)), 4000));
}

Strings errorsOf(const ProblemResult& problem, const std::string& folder) {
    Strings errors;
    for (const Diagnostic& diagnostic : problem.diagnostics) {
        errors.push_back(
            annotation("error", folder, diagnostic.location, problem.obstacle, diagnostic.message));
    }
    if (!problem.obstacle.empty()) {
        return errors.empty() ? Strings{annotation("error", folder, {problem.file, 1},
                                                   problem.title, problem.obstacle)}
                              : errors;
    }
    for (const CriterionResult& criterion : problem.criteria) {
        if (!criterion.lostPoints() || criterion.status == Status::Skipped ||
            !criterion.cause.empty())
            continue;
        const Location& known = criterion.failure.location;
        errors.push_back(
            annotation("error", folder, known.line > 0 ? known : Location{problem.file, 1},
                       problem.title + ": " + criterion.title, explanationOf(problem, criterion)));
    }
    return errors;
}

// Inside an HTML block Markdown is not read, and an encoded newline cannot end the block.
std::string asHtml(const std::string& text) { return replaceAll(escaped(text), "\n", "&#10;"); }

}  // namespace

std::string renderGithubAnnotations(const Result& result, const std::string& folder) {
    // GitHub shows ten of a kind, so each problem gets its first before any gets a second.
    std::vector<std::pair<std::size_t, std::string>> ranked;
    std::string warnings;
    for (const ProblemResult& problem : result.problems) {
        std::size_t rank = 0;
        for (const std::string& error : errorsOf(problem, folder))
            ranked.emplace_back(rank++, error);
        if (const auto& slip = problem.nearMiss)
            warnings += annotation("warning", folder, {slip->file, slip->line}, titleOf(*slip),
                                   explanationOf(*slip));
        for (const Diagnostic& advice : problem.advice)
            warnings += annotation("warning", folder, advice.location, "Advice", advice.message);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<std::size_t, std::string>::first);
    ranked.resize(std::min(ranked.size(), annotationsPerKind));
    std::string commands;
    for (const auto& [rank, error] : ranked) commands += error;
    const std::string total = result.hasError() ? "The grader failed."
                                                : outOf(result.score, result.maxScore) + " points.";
    return commands + warnings +
           annotation("notice", "", {}, result.title,
                      trim(total + " " + hiddenPointsNotice(result)));
}

std::string renderGithubSummary(const Result& result) {
    std::string rows;
    for (const ProblemResult& problem : result.problems) {
        rows += format("<tr><th align=\"left\" colspan=\"2\">{}</th><th>{}</th></tr>\n",
                       asHtml(problem.title),
                       problem.hasError() ? "not graded" : outOf(problem.score, problem.maxScore));
        for (const CriterionResult& criterion : problem.criteria) {
            if (rows.size() > summaryLimit) break;
            const bool passed = criterion.status == Status::Passed;
            rows +=
                format("<tr><td>{}</td><td>{}{}</td><td>{}</td></tr>\n",
                       passed                   ? "✅"
                       : criterion.lostPoints() ? "❌"
                                                : "➖",
                       asHtml(criterion.title),
                       passed ? "" : "<pre>" + asHtml(explanationOf(problem, criterion)) + "</pre>",
                       outOf(criterion.score, criterion.maxScore));
            if (!problem.obstacle.empty()) break;
        }
        if (const auto& slip = problem.nearMiss) {
            rows += format("<tr><td>➕</td><td>{}<pre>{}</pre></td><td>+{}</td></tr>\n",
                           titleOf(*slip), asHtml(explanationOf(*slip)), slip->points.decimal());
        }
    }
    return format("<h2>{}: {}</h2>\n<p>{}</p>\n<table>\n{}</table>\n", asHtml(result.title),
                  result.hasError() ? "not graded" : outOf(result.score, result.maxScore),
                  hiddenPointsNotice(result), rows);
}

}  // namespace assay
