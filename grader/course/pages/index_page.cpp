#include <cmath>

#include "course/export/gradebooks.hpp"
#include "course/mistakes.hpp"
#include "course/pages/page.hpp"
#include "report/markup.hpp"
#include "report/wording.hpp"
#include "toolchain/installation.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t mistakesShownOpen = 6;
constexpr int histogramBars = 10;

using Results = std::vector<Result>;

std::string section(const std::string& id, const std::string& heading, const std::string& content) {
    return format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, heading, content);
}

std::string linkTo(const Result& result) {
    return format(R"(<a href="feedback/{}.html">{}</a>)", urlSegment(result.student.key),
                  escaped(result.student.name.empty() ? result.student.key : result.student.name));
}

std::string linksTo(const std::vector<const Result*>& students) {
    Strings links;
    for (const Result* student : students) links.push_back(linkTo(*student));
    const std::string all = "<p class=\"who\">" + join(links, ", ") + "</p>";
    return links.size() <= 8 ? all
                             : format("<details><summary>{}</summary>{}</details>",
                                      countOf(links.size(), "student"), all);
}

std::string overview(const Results& results) {
    std::vector<double> marks;
    std::size_t flagged = 0;
    for (const Result& result : results) {
        if (result.standing == Standing::Graded) marks.push_back(result.score.toDouble());
        if (!result.allFlags().empty() || result.standing == Standing::Error) ++flagged;
    }
    if (marks.empty()) return "<p>Nobody has a mark yet.</p>";
    std::ranges::sort(marks);
    const double maximum = std::max(results[0].maxScore.toDouble(), 1e-9);
    std::vector<int> counts(histogramBars);
    double sum = 0;
    for (const double mark : marks) {
        sum += mark;
        ++counts[std::min(histogramBars - 1,
                          static_cast<int>(mark / maximum * histogramBars + 1e-9))];
    }
    std::string bars;
    for (int bar = 0; bar < histogramBars; ++bar) {
        bars +=
            format(R"(<li><b>{}</b><i style="height:{:.1f}em"></i><span>{:.3g}–{:.3g}</span></li>)",
                   counts[bar], 7.0 * counts[bar] / *std::ranges::max_element(counts),
                   maximum * bar / histogramBars, maximum * (bar + 1) / histogramBars);
    }
    const double median = (marks[marks.size() / 2] + marks[(marks.size() - 1) / 2]) / 2;
    return format(
        R"(<div class="overview"><dl><div><dt>Graded</dt><dd>{} <small>of {}</small></dd></div><div><dt>Median</dt><dd>{:.4g}</dd></div>)"
        R"(<div><dt>Mean</dt><dd>{:.1f}</dd></div><div><dt>Need a look</dt><dd>{}</dd></div></dl>)"
        R"(<ol class="histogram" aria-label="Students in each range of marks">{}</ol></div>)",
        marks.size(), results.size(), median, sum / static_cast<double>(marks.size()), flagged,
        bars);
}

std::string mistakeCard(const Mistake& mistake) {
    const Failure& failure = mistake.example->failure;
    const bool hasCall = !failure.counterexample.empty() && failure.kind != FailureKind::Method;
    const bool inHeading =
        hasCall && failure.earlierCalls.empty() && failure.counterexample.size() < 60;
    return format("<article><p class=\"tag\">{}</p><h3>{} {}{}</h3>{}<p>{}</p>{}{}</article>\n",
                  escaped(mistake.problem->title), countOf(mistake.students.size(), "student"),
                  escaped(verbPhraseOf(mistake)),
                  inHeading ? " <code>" + escaped(failure.counterexample) + "</code>" : "",
                  hasCall && !inHeading ? htmlCalls(failure) : "", escaped(failure.message),
                  htmlPictures(failure), linksTo(mistake.students));
}

std::string mistakes(const Results& results) {
    const std::vector<Mistake> all = commonMistakes(results);
    if (all.empty()) return "<p>None.</p>";
    std::string first, rest;
    for (std::size_t index = 0; index < all.size(); ++index)
        (index < mistakesShownOpen ? first : rest) += mistakeCard(all[index]);
    return "<div class=\"cards\">\n" + first + "</div>\n" +
           (rest.empty() ? ""
                         : format("<details><summary>{} more</summary><div "
                                  "class=\"cards\">\n{}</div></details>\n",
                                  all.size() - mistakesShownOpen, rest));
}

std::string humanLook(const Results& results, const Manifest& manifest) {
    std::map<std::string, std::vector<const Result*>> byReason;
    for (const Result& result : results) {
        Strings reasons = result.allFlags();
        if (result.standing == Standing::Missing) reasons.emplace_back("handed in nothing");
        for (const std::string& error : result.errors())
            reasons.push_back("the grader failed: " + shorten(error, 300));
        for (const std::string& reason : reasons) byReason[reason].push_back(&result);
    }
    std::string html;
    for (const auto& [reason, students] : byReason)
        html += "<li><p>" + escaped(reason) + "</p>" + linksTo(students) + "</li>\n";
    if (!manifest.unassigned.empty())
        html += "<li><p>files that belong to nobody</p>" + htmlList(manifest.unassigned, "notes") +
                "</li>\n";
    return html.empty() ? "<p>Nobody.</p>" : "<ul class=\"reasons\">\n" + html + "</ul>\n";
}

std::string passRates(const Results& results) {
    std::map<std::string, std::pair<int, int>> passedOfJudged;
    for (const Result& result : results) {
        for (const ProblemResult& problem : result.problems) {
            for (const CriterionResult& criterion : problem.criteria) {
                if (result.standing == Standing::Missing || criterion.status == Status::Error ||
                    criterion.status == Status::Manual)
                    continue;
                passedOfJudged[criterion.id].first += criterion.status == Status::Passed ? 1 : 0;
                ++passedOfJudged[criterion.id].second;
            }
        }
    }
    std::string html;
    for (const ProblemResult& problem : results.at(0).problems) {
        html += "<article><h3>" + escaped(problem.title) + "</h3><table class=\"rates\">";
        for (const CriterionResult& criterion : problem.criteria) {
            const auto [passed, judged] = passedOfJudged[criterion.id];
            const int percent = judged == 0 ? 0 : 100 * passed / judged;
            html += format(
                R"(<tr><th scope="row">{}</th><td><span class="bar"><i style="width:{}%"></i></span></td><td>{}</td></tr>)",
                escaped(criterion.title), percent, judged == 0 ? "–" : format("{}%", percent));
        }
        html += "</table></article>\n";
    }
    return "<div class=\"cards\">\n" + html + "</div>\n";
}

std::string studentTable(const Results& results) {
    const auto heading = [](const std::string& text) {
        return format(R"(<th scope="col"><button type="button">{}</button></th>)", escaped(text));
    };
    std::string head = heading("Student") + heading("Total");
    for (const ProblemResult& problem : results.at(0).problems) head += heading(problem.id);
    std::string rows;
    for (const Result& result : results) {
        const auto mark = markOf(result);
        const std::string key = result.student.key == result.student.name
                                    ? ""
                                    : " <small>" + escaped(result.student.key) + "</small>";
        rows += format("<tr><th scope=\"row\">{}{}</th><td><b>{}</b></td>", linkTo(result), key,
                       mark ? mark->decimal() : "");
        for (const ProblemResult& column : results[0].problems) {
            const ProblemResult* problem = findBy(result.problems, &ProblemResult::id, column.id);
            const bool known = problem != nullptr && !problem->hasError();
            rows += format("<td{}>{}</td>",
                           known && problem->score < problem->maxScore ? " class=\"short\"" : "",
                           known ? problem->score.decimal() : "");
        }
        rows += format("<td>{}{}</td></tr>\n", nameOf(result.standing),
                       !result.withheld.empty()    ? ", withheld"
                       : result.allFlags().empty() ? ""
                                                   : ", flagged");
    }
    return format(
        R"(<p class="search"><label>Search <input id="search" type="search"></label> <output id="count" aria-live="polite"></output></p>
<div class="scroll" tabindex="0" role="region" aria-label="Marks"><table id="marks"><thead><tr>{}</tr></thead><tbody>
{}</tbody></table></div>
)",
        head + heading("Status"), rows);
}

std::string descriptions(const Results& results) {
    std::string html;
    for (const Result& result : results) {
        for (const ProblemResult& problem : result.problems) {
            for (const CriterionResult& criterion : problem.criteria) {
                if (!criterion.analysis || criterion.analysis->description.empty()) continue;
                html += format("<h3>{}: {}</h3><pre>{}</pre>\n", linkTo(result),
                               escaped(problem.title), escaped(criterion.analysis->description));
            }
        }
    }
    return html.empty()
               ? ""
               : section(
                     "descriptions", "Descriptions",
                     "<details><summary>What students wrote about their algorithms</summary>\n" +
                         html + "</details>");
}

}  // namespace

std::string renderIndexPage(const std::vector<Result>& results, const Manifest& manifest,
                            const Strings& notices) {
    const std::string share =
        manifest.shard.count > 1
            ? format(", share {} of {}", manifest.shard.number, manifest.shard.count)
            : "";
    std::string body = format(
        R"(<header><div><p>Class report{}</p><h1>{}</h1></div><nav aria-label="Sections"><a href="#mistakes">Mistakes</a> )"
        R"(<a href="#look">Need a look</a> <a href="#criteria">Criteria</a> <a href="#students">Students</a></nav></header>)"
        "\n",
        share, escaped(manifest.title));
    if (results.empty())
        return wrapPage(manifest.title, body + "<p>No student is in this share.</p>");
    if (!notices.empty())
        body += section("notices", "Before you import", htmlList(notices, "notes"));
    body +=
        section("overview", "Marks, out of " + results[0].maxScore.decimal(), overview(results));
    body += section("mistakes", "Common mistakes", mistakes(results));
    body += section("look", "Need a human look", humanLook(results, manifest));
    body += section("criteria", "Pass rates", passRates(results));
    body += section("students", "Students", studentTable(results));
    return wrapPage(manifest.title, body + descriptions(results),
                    readFile(installation::shared("assets/pages/table.js")));
}

}  // namespace assay
