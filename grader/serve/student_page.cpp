#include "course/inbox/inbox_download.hpp"
#include "course/pages/views.hpp"
#include "report/markup.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"
#include "serve/pages.hpp"
#include "serve/student_status.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t attemptsWithPoints = 20;

std::string pointsIn(const Checks::Status& check) {
    return check.report ? outOf(check.report->result.score, check.report->result.maxScore) : "";
}

View checkView(const StudentState& state, const StudentStatus& status, Desk& desk,
               std::size_t attempt) {
    Checks::Status check = desk.checks().statusOf(state.checkIds[attempt - 1]);
    Strings files;
    for (const AttemptFile& file :
         attemptIn(desk.options().inbox, *state.attempts[attempt - 1]).files)
        files.push_back(file.path);
    View view = {{"number", attempt},
                 {"files", shorten(join(files, ", "), 600)},
                 {"note", status.noteOnCheck(attempt, check)},
                 {"is_pending", check.place.has_value()},
                 {"points", pointsIn(check)}};
    if (!check.report) return view;
    Result& result = check.report->result;
    for (std::size_t index = 0; index < check.report->sources.size(); ++index)
        result.problems.at(index).sources = std::move(check.report->sources[index]);
    view["hidden_points"] = hiddenPointsNotice(result);
    view["report"] = feedbackView(result);
    return view;
}

View attemptsView(const StudentState& state, const StudentStatus& status, Desk& desk,
                  std::size_t shown) {
    View rows = View::array();
    for (std::size_t number = state.attempts.size(); number > 0; --number) {
        const bool hasPoints = rows.size() < attemptsWithPoints;
        rows.push_back(
            {{"number", number},
             {"is_shown", number == shown},
             {"time", status.timeOf(number)},
             {"sender",
              state.team.size() > 1 ? desk.book().nameOf(state.attempts[number - 1]->sender) : ""},
             {"late", status.latenessOf(number)},
             {"counts", status.countingOf(number)},
             {"points",
              hasPoints ? pointsIn(desk.checks().statusOf(state.checkIds[number - 1])) : ""}});
    }
    return rows;
}

// Templates leave nothing unescaped, so each handout takes the place of a marker afterwards.
std::string withHandouts(std::string page, const Edition& edition) {
    const std::string marker = "<!handout>";
    std::size_t at = 0;
    for (const Edition::Handout& handout : edition.handouts()) {
        at = page.find(marker, at);
        page.replace(at, marker.size(), handout.html);
    }
    return page;
}

}  // namespace

std::string renderStudentPage(const StudentState& state, Desk& desk, std::size_t attempt,
                              Viewer viewer) {
    const StudentStatus status(state, desk);
    const Edition& edition = *state.edition;
    const Rubric& rubric = edition.rubric();
    const std::string& key = state.account.identity.key;
    if (attempt == 0 || attempt > state.attempts.size()) attempt = state.latestWork();
    Strings asked, mates;
    for (const Problem& problem : rubric.problems) addOnce(asked, filesAskedFor(problem));
    for (const std::string& member : state.team) {
        if (member != key) mates.push_back(desk.book().nameOf(member));
    }
    const auto mark = status.finalMark();
    const auto left = status.secondsLeft();
    const auto completeness = status.completeness();
    const View view = {
        {"page_title", rubric.title},
        {"name", desk.book().nameOf(key)},
        {"mates", join(mates, ", ")},
        {"deadline", status.deadline()},
        {"is_past_due", left.value_or(0) < 0},
        {"seconds_left", left ? View(*left) : View("")},
        {"is_own", viewer == Viewer::Student},
        {"student", urlSegment(key)},
        {"query", viewer == Viewer::Student ? "?" : format("?student={}&", urlSegment(key))},
        {"tone", completeness == StudentStatus::Completeness::All    ? "good"
                 : completeness == StudentStatus::Completeness::Part ? "partly"
                                                                     : "bad"},
        {"headline", status.headline()},
        {"details", status.details()},
        {"mark", mark ? View{{"text", mark->text}, {"has_feedback", mark->hasFeedback}} : View()},
        {"asked", join(asked, "; ")},
        {"byte_limit", desk.options().uploadLimit},
        {"limit", rubric.checksPerHour ? countOf(*rubric.checksPerHour, "check") : ""},
        {"check", attempt > 0 ? checkView(state, status, desk, attempt) : View()},
        {"has_attempts", !state.attempts.empty()},
        {"rule", status.countingRule()},
        {"attempts", attemptsView(state, status, desk, attempt)},
        {"downloads",
         viewsOf(edition.downloads(),
                 [](const Edition::Download& download) {
                     return View{{"link", urlSegment(download.name)}, {"label", download.label}};
                 })},
        {"handouts", viewsOf(edition.handouts(), [&](const Edition::Handout& handout) {
             return View{{"file", handout.name}, {"open", edition.handouts().size() == 1}};
         })}};
    return withHandouts(renderTemplate("serve/student.html", view), edition);
}

std::string renderReceiptText(const StudentState& state, Desk& desk) {
    const StudentStatus status(state, desk);
    Strings lines = {status.headline()};
    append(lines, status.details());
    if (!status.deadline().empty()) lines.push_back(status.deadline() + ".");
    if (status.bestCounts()) lines.push_back(status.countingRule());
    for (std::size_t number = 1; !status.bestCounts() && number <= state.attempts.size();
         ++number) {
        if (const std::string counting = status.countingOf(number); !counting.empty())
            lines.push_back(format("Attempt {} {}.", number, counting));
    }
    if (const auto mark = status.finalMark()) lines.push_back(mark->text);
    return printable(join(lines, "\n")) + "\n";
}

std::string renderReportText(const StudentState& state, Desk& desk, std::size_t attempt) {
    if (attempt == 0 || attempt > state.attempts.size()) attempt = state.latestWork();
    if (attempt == 0) return "";
    const Checks::Status check = desk.checks().statusOf(state.checkIds[attempt - 1]);
    const std::string note = StudentStatus(state, desk).noteOnCheck(attempt, check);
    return (note.empty() ? "" : format("\nAttempt {}: {}\n", attempt, note)) +
           (check.report ? "\n" + renderText(check.report->result, {}) : "");
}

std::string renderMessagePage(const std::string& title, const std::string& message) {
    return renderTemplate("serve/message.html", {{"page_title", title}, {"message", message}});
}

}  // namespace assay
