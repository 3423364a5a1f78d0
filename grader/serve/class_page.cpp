#include <deque>

#include "course/pages/views.hpp"
#include "course/publish.hpp"
#include "report/markup.hpp"
#include "serve/pages.hpp"
#include "serve/student_status.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

constexpr std::size_t mistakesListed = 12, namesListedOpen = 8;

std::string pageOfStudent(const std::string& key) { return "?student=" + urlSegment(key); }

View stuckView(const std::deque<Result>& results) {
    std::vector<const Result*> students;
    students.reserve(results.size());
    for (const Result& result : results) students.push_back(&result);
    std::vector<Mistake> mistakes = commonMistakes(students);
    mistakes.resize(std::min(mistakes.size(), mistakesListed));
    return viewsOf(mistakes, [](const Mistake& mistake) {
        const std::size_t count = mistake.students.size();
        View card = mistakeView(mistake);
        card["people"] = {{"many", count > namesListedOpen ? countOf(count, "student") : ""},
                          {"list", viewsOf(mistake.students, [](const Result* result) {
                               return View{{"name", result->student.name},
                                           {"link", pageOfStudent(result->student.key)}};
                           })}};
        return card;
    });
}

std::string stateOfMarks(const Rubric& rubric, const GradedClass& graded) {
    if (graded.folder().empty()) return "Not graded yet: run `assay grade` on the inbox.";
    const std::string folder = graded.folder();
    if (rubric.published && graded.isPublished())
        return "Students see their marks from " + folder + ".";
    return format("Graded into {}. To show the marks, set `published: true` and grade again.",
                  folder);
}

}  // namespace

std::string renderClassPage(Desk& desk) {
    std::deque<Result> failing;
    View rows = View::array();
    std::size_t complete = 0, passing = 0;
    for (const std::string& key : desk.book().enrolledKeys()) {
        const StudentState state = desk.visit(key, Urgency::Background);
        const Account& account = state.account;
        const StudentStatus status(state, desk);
        const std::size_t work = state.latestWork(), checked = state.latestAllowed();
        Checks::Status check;
        if (checked > 0) check = desk.checks().statusOf(state.checkIds[checked - 1]);
        const bool isComplete = status.completeness() != StudentStatus::Completeness::Nothing &&
                                (work == 0 || state.work->missing.empty());
        complete += isComplete ? 1 : 0;
        Result result{.student = account.identity};
        rows.push_back(
            {{"name", result.student.name = desk.book().nameOf(key)},
             {"key", key},
             {"link", pageOfStudent(key)},
             {"terms", searchTermsOf(result)},
             {"team", account.team},
             {"state", isComplete               ? "handed in"
                       : state.attempts.empty() ? "not handed in"
                                                : "missing " + join(state.work->missing, "; ")},
             {"is_short", !isComplete},
             {"attempts", state.attempts.size()},
             {"time", work > 0 ? status.timeOf(work) : ""},
             {"late", work > 0 ? status.latenessOf(work) : ""},
             {"points", check.report ? check.report->result.score.decimal() : ""}});
        if (!check.report) continue;
        if (!check.report->result.lostPoints()) {
            ++passing;
            continue;
        }
        result.problems = std::move(check.report->result.problems);
        slimDown(result);
        failing.push_back(std::move(result));
    }
    const auto edition = desk.checks().edition();
    const Strings notices = desk.notices();
    return renderTemplate("serve/class.html",
                          {{"page_title", edition->rubric().title},
                           {"has_notices", !notices.empty()},
                           {"notes", notices},
                           {"enrolled", rows.size()},
                           {"complete", complete},
                           {"passing", passing},
                           {"pending", desk.checks().pending()},
                           {"marks", proseView(stateOfMarks(edition->rubric(), *desk.graded()))},
                           {"mistakes", stuckView(failing)},
                           {"rows", std::move(rows)}});
}

}  // namespace assay
