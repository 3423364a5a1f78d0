#include <algorithm>
#include <cmath>
#include <set>

#include "course/attention.hpp"
#include "course/export/lms_marks.hpp"
#include "course/pages/page.hpp"
#include "course/pages/views.hpp"
#include "report/markup.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t mistakesShownOpen = 6;
constexpr std::size_t namesShownOpen = 8;
constexpr int histogramBars = 10;

using Results = std::vector<Result>;

/// Links to students' pages, with the key beside a name that two have.
class StudentLinks {
public:
    explicit StudentLinks(const Results& results) {
        std::map<std::string, int> bearers;
        for (const Result& result : results) ++bearers[foldedName(result.student.name)];
        for (const Result& result : results) {
            if (bearers[foldedName(result.student.name)] > 1) namesakes_.insert(&result);
        }
    }

    View to(const Result& result, const std::string& anchor = "") const {
        const Identity& who = result.student;
        return {{"name", who.name.empty() ? who.key : who.name},
                {"namesake", !who.name.empty() && namesakes_.contains(&result) ? who.key : ""},
                {"link", format("feedback/{}.html{}{}", urlSegment(who.key),
                                anchor.empty() ? "" : "#", anchor)}};
    }

    /// For people.html.
    View toAll(const std::vector<const Result*>& students, const std::string& anchor = "") const {
        return {
            {"many", students.size() > namesShownOpen ? countOf(students.size(), "student") : ""},
            {"list", viewsOf(students, [&](const Result* one) { return to(*one, anchor); })}};
    }

private:
    std::set<const Result*> namesakes_;
};

View statisticsView(const Results& results) {
    std::vector<double> marks;
    for (const Result& result : results) {
        if (result.standing == Standing::Graded) marks.push_back(result.score.toDouble());
    }
    if (marks.empty()) return nullptr;
    std::ranges::sort(marks);
    const double maximum = std::max(results[0].maxScore.toDouble(), 1e-9);
    std::vector<int> counts(histogramBars);
    double sum = 0;
    for (const double mark : marks) {
        sum += mark;
        ++counts[std::min(histogramBars - 1,
                          static_cast<int>(mark / maximum * histogramBars + 1e-9))];
    }
    View bars = View::array();
    for (int bar = 0; bar < histogramBars; ++bar) {
        bars.push_back(
            {{"count", counts[bar]},
             {"height", format("{:.1f}", 7.0 * counts[bar] / *std::ranges::max_element(counts))},
             {"range", format("{:.3g}–{:.3g}", maximum * bar / histogramBars,
                              maximum * (bar + 1) / histogramBars)}});
    }
    const double median = (marks[marks.size() / 2] + marks[(marks.size() - 1) / 2]) / 2;
    return {{"graded", marks.size()},
            {"median", format("{:.4g}", median)},
            {"mean", format("{:.1f}", sum / static_cast<double>(marks.size()))},
            {"bars", bars}};
}

void addMistakes(View& page, const Results& results, const StudentLinks& links) {
    std::vector<const Result*> students;
    students.reserve(results.size());
    for (const Result& result : results) students.push_back(&result);
    const std::vector<Mistake> all = commonMistakes(students);
    for (std::size_t index = 0; index < all.size(); ++index) {
        View card = mistakeView(all[index]);
        card["is_lone"] = all[index].students.size() == 1;
        card["people"] = links.toAll(all[index].students, anchorOf(*all[index].problem));
        page[index < mistakesShownOpen ? "mistakes" : "rare_mistakes"].push_back(std::move(card));
    }
    if (all.size() > mistakesShownOpen) page["rare_count"] = all.size() - mistakesShownOpen;
}

void addAttention(View& page, const Results& results, const Manifest& manifest,
                  const StudentLinks& links) {
    std::vector<Strings> reasons;
    std::vector<const Result*> waiting;
    for (const Result& result : results) {
        reasons.push_back(sentencesOf(reasonsToLook(result, manifest.marks)));
        if (!unmarkedCriteria(result).empty()) waiting.push_back(&result);
    }
    std::size_t count = 0;
    page["looks"] = viewsOf(groupByReasons(reasons), [&](const LookGroup& group) {
        std::vector<const Result*> students;
        students.reserve(group.students.size());
        for (const std::size_t index : group.students) students.push_back(&results[index]);
        count += students.size();
        return View{{"reasons", group.reasons}, {"people", links.toAll(students)}};
    });
    page["look_count"] = count;
    page["has_unassigned"] = !manifest.unassigned.empty();
    page["unassigned"] = manifest.unassigned;
    if (!waiting.empty())
        page["waiting"] = {{"count", countOf(waiting.size(), "student")},
                           {"people", links.toAll(waiting)}};
}

View passRatesView(const Results& results) {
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
    const auto rateView = [&](const CriterionResult& criterion) {
        const auto [passed, judged] = passedOfJudged[criterion.id];
        return View{{"title", criterion.title},
                    {"percent", judged == 0 ? 0 : 100 * passed / judged},
                    {"judged", judged > 0}};
    };
    return viewsOf(results.at(0).problems, [&](const ProblemResult& problem) {
        return View{{"title", problem.title}, {"criteria", viewsOf(problem.criteria, rateView)}};
    });
}

View rowView(const Result& result, const Result& first, const StudentLinks& links) {
    View row = links.to(result);
    Rational late, adjusted;
    Strings comments;
    for (const Adjustment& adjustment : result.adjustments) {
        (adjustment.kind == "late" ? late : adjusted) += adjustment.points;
        if (adjustment.kind != "excused") comments.push_back(adjustment.comment);
    }
    Rational sum = late + adjusted;
    for (const ProblemResult& problem : result.problems) sum += problem.score;
    if (sum < 0) comments.emplace_back("A total is never below 0");
    const auto mark = markOf(result);
    row["key"] = result.student.key == result.student.name ? "" : result.student.key;
    row["terms"] = searchTermsOf(result);
    row["total"] = mark ? mark->decimal() : "";
    row["cells"] = viewsOf(first.problems, [&](const ProblemResult& column) {
        const ProblemResult* problem = findBy(result.problems, &ProblemResult::id, column.id);
        const bool known = problem != nullptr && !problem->hasError();
        const Rational unmarked = known ? unmarkedPoints(*problem) : 0;
        return View{{"points", known ? problem->score.decimal() : ""},
                    {"short", known && problem->score + unmarked < problem->maxScore},
                    {"unmarked", unmarked > 0}};
    });
    row["late"] = late == 0 ? "" : signedPoints(late);
    row["adjusted"] = adjusted == 0 ? "" : signedPoints(adjusted);
    row["status"] = nameOf(result.standing) + (result.withheld.empty() ? "" : ", withheld");
    row["comments"] = comments;
    return row;
}

void addTable(View& page, const Results& results, const StudentLinks& links) {
    page["columns"] = viewsOf(results[0].problems, [](const ProblemResult& problem) {
        return View{{"heading", problem.id}, {"maximum", problem.maxScore.decimal()}};
    });
    View rows =
        viewsOf(results, [&](const Result& one) { return rowView(one, results[0], links); });
    for (const View& row : rows) {
        if (!row["late"].get<std::string>().empty()) page["any_late"] = true;
        if (!row["adjusted"].get<std::string>().empty()) page["any_adjusted"] = true;
        if (!row["comments"].empty()) page["any_comment"] = true;
    }
    page["rows"] = std::move(rows);
}

View descriptionsView(const Results& results, const StudentLinks& links) {
    View list = View::array();
    for (const Result& result : results) {
        for (const ProblemResult& problem : result.problems) {
            for (const CriterionResult& criterion : problem.criteria) {
                if (!criterion.analysis) continue;
                View& item = list.emplace_back(links.to(result, anchorOf(problem)));
                item["title"] = problem.title;
                item["text"] = criterion.analysis->description;
                break;
            }
        }
    }
    return list;
}

}  // namespace

std::string renderIndexPage(const std::vector<Result>& results, const Manifest& manifest,
                            const Strings& notices) {
    const Shard& shard = manifest.shard;
    View page = {{"page_title", manifest.title},
                 {"share", shard.count > 1 ? format("{} of {}", shard.number, shard.count) : ""},
                 {"part", partCovered(manifest.rules)},
                 {"has_notices", !notices.empty()},
                 {"notes", notices}};
    if (results.empty()) return renderTemplate("index.html", page);
    const StudentLinks links(results);
    page["students"] = results.size();
    page["maximum"] = results[0].maxScore.decimal();
    page["statistics"] = statisticsView(results);
    addMistakes(page, results, links);
    addAttention(page, results, manifest, links);
    page["rates"] = passRatesView(results);
    addTable(page, results, links);
    View descriptions = descriptionsView(results, links);
    page["has_descriptions"] = !descriptions.empty();
    page["descriptions"] = std::move(descriptions);
    return renderTemplate("index.html", page);
}

}  // namespace assay
