#include <set>

#include "course/pages/page.hpp"
#include "report/markup.hpp"
#include "report/wording.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t sourceLinesShown = 3000;

std::string anchorOf(const ProblemResult& problem, const Location& location) {
    return format("{}-{}-{}", problem.id, urlSegment(location.file), location.line);
}

std::string placeLink(const ProblemResult& problem, const Location& location) {
    if (location.line == 0) return "";
    return format(R"( <a class="place" href="#{}">{}</a>)", urlSegment(anchorOf(problem, location)),
                  escaped(placeOf(location)));
}

std::string htmlCriterion(const ProblemResult& problem, const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    const bool optional = !criterion.isRequired() && criterion.status != Status::Passed;
    std::string details = htmlCalls(failure);
    if (!failure.message.empty())
        details += "<p>" + escaped(failure.message) + placeLink(problem, failure.location) + "</p>";
    if (!failure.difference.empty()) details += "<pre>" + escaped(failure.difference) + "</pre>";
    details += htmlPictures(failure);
    if (!failure.output.empty())
        details += "<p>It printed:</p><pre>" + escaped(failure.output) + "</pre>";
    if (criterion.growth) details += svgGrowthPlot(*criterion.growth, criterion.referenceGrowth);
    if (!criterion.hint.empty())
        details += "<p class=\"hint\">Hint: " + escaped(criterion.hint) + "</p>";
    return format(
        R"(<li class="{0}"><div class="line"><span class="badge">{0}</span><span class="what">{1}</span><span class="points">{2}</span></div>{3}</li>)"
        "\n",
        optional ? "optional" : nameOf(criterion.status), escaped(criterion.title),
        criterion.maxScore == 0 || criterion.status == Status::Error
            ? ""
            : outOf(criterion.score, criterion.maxScore),
        details.empty() ? "" : "<div class=\"details\">" + details + "</div>");
}

std::string htmlSource(const ProblemResult& problem, const SourceFile& file) {
    std::set<int> marked;
    for (const CriterionResult& criterion : problem.criteria) {
        if (criterion.failure.location.file == file.path)
            marked.insert(criterion.failure.location.line);
    }
    for (const Diagnostic& diagnostic : problem.diagnostics) {
        if (diagnostic.location.file == file.path) marked.insert(diagnostic.location.line);
    }
    const Strings lines = linesOf(file.text);
    std::string html;
    for (int number = 1; number <= static_cast<int>(std::min(lines.size(), sourceLinesShown));
         ++number) {
        const std::string text = escaped(lines[number - 1]);
        html += marked.contains(number) ? format("<mark id=\"{}\">{}</mark>",
                                                 anchorOf(problem, {file.path, number}), text)
                                        : "<span>" + text + "</span>";
    }
    return format(
        "<details{}><summary>{}</summary><pre class=\"source\" "
        "tabindex=\"0\">{}</pre>{}</details>\n",
        marked.empty() ? "" : " open", escaped(file.path), html,
        lines.size() > sourceLinesShown ? "<p>The rest is not shown.</p>" : "");
}

std::string htmlProblem(const ProblemResult& problem) {
    std::string html =
        format("<section><h2><span>{}</span><span class=\"points\">{}</span></h2>\n",
               escaped(problem.title),
               problem.hasError() ? "not graded" : outOf(problem.score, problem.maxScore));
    if (!problem.obstacle.empty())
        html += "<p class=\"obstacle\">" + escaped(problem.obstacle) + "</p>\n";
    for (const Diagnostic& diagnostic : problem.diagnostics) {
        html += "<p><code>" + escaped(diagnostic.message) + "</code>" +
                placeLink(problem, diagnostic.location) + "</p>\n";
    }
    std::string criteria;
    for (const CriterionResult& criterion : problem.criteria) {
        if (problem.obstacle.empty() || criterion.failure.message != problem.obstacle)
            criteria += htmlCriterion(problem, criterion);
    }
    if (!criteria.empty()) html += "<ul class=\"criteria\">\n" + criteria + "</ul>\n";
    Strings notes;
    for (const Diagnostic& advice : problem.advice) notes.push_back("Advice: " + lineOf(advice));
    append(notes, problem.notes);
    append(notes, problem.flags);
    html += htmlList(notes, "notes");
    for (const SourceFile& file : problem.sources) html += htmlSource(problem, file);
    return html + "</section>\n";
}

}  // namespace

std::string renderFeedbackPage(const Result& result) {
    const std::string total = result.standing == Standing::Excused ? "Excused"
                              : result.standing == Standing::Error
                                  ? "Not graded yet"
                                  : outOf(result.score, result.maxScore);
    std::string body = format(
        "<header><div><p>{}</p><h1>{}</h1>{}</div><p class=\"total\">{}</p></header>\n",
        escaped(result.title), escaped(result.student.name),
        result.submittedAt.empty() ? "" : "<p>Handed in " + escaped(result.submittedAt) + "</p>",
        total);
    std::string changes;
    for (const Adjustment& adjustment : result.adjustments) {
        changes += format(
            R"(<li><div class="line"><span class="what">{}</span><span class="points">{}{}</span></div></li>)",
            escaped(adjustment.comment), adjustment.points > 0 ? "+" : "",
            adjustment.points == 0 ? "" : adjustment.points.decimal());
    }
    if (!changes.empty())
        body += "<section><h2>Changes to the mark</h2><ul class=\"criteria\">" + changes +
                "</ul></section>\n";
    Strings notes = result.notes;
    if (!result.withheld.empty()) notes.insert(notes.begin(), "This mark is not final.");
    if (!result.notGraded.empty())
        notes.push_back("Handed in, but not graded: " +
                        shorten(join(result.notGraded, ", "), 2000));
    body += htmlList(notes, "notes") + htmlList(result.flags, "notes");
    for (const ProblemResult& problem : result.problems) body += htmlProblem(problem);
    return wrapPage(result.student.name + ": " + result.title, body);
}

}  // namespace assay
