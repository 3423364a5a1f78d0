#include "course/pages/views.hpp"

#include <algorithm>
#include <set>

#include "course/pages/figures.hpp"
#include "report/markup.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t sourceLinesShown = 3000;

std::string anchorOfLine(const ProblemResult& problem, const Location& location) {
    return format("{}-{}-{}", problem.id, urlSegment(location.file), location.line);
}

Location locationOf(const ProblemResult& problem, const NearMiss& miss) {
    const SourceFile* named = findBy(problem.sources, &SourceFile::name, miss.file);
    return {named != nullptr ? named->path : miss.file, miss.line};
}

View placeView(const ProblemResult& problem, const Location& location) {
    if (location.line == 0) return nullptr;
    const bool isShown = findBy(problem.sources, &SourceFile::path, location.file) != nullptr;
    return {{"text", placeOf(location)},
            {"target", isShown ? urlSegment(anchorOfLine(problem, location)) : ""}};
}

View diagnosticsView(const ProblemResult& problem, const std::vector<Diagnostic>& diagnostics) {
    return viewsOf(diagnostics, [&](const Diagnostic& diagnostic) {
        return View{{"text", diagnostic.message},
                    {"place", placeView(problem, diagnostic.location)}};
    });
}

// Rows of a drawing go one under another, as a line that wraps inside one hides its spaces.
std::string withRowsStacked(std::string call) {
    static const Pattern rows(R"re(\{("[^"\\]*"(?:, "[^"\\]*"){1,23})\})re");
    for (const Match& match : rows.searchAll(call)) {
        if (contains(replaceAll(match[1], "\", \"", ""), " "))
            call = replaceAll(call, match[0],
                              format("{{\n  {}}}", replaceAll(match[1], "\", \"", "\",\n  \"")));
    }
    return call;
}

std::string callsOf(const Failure& failure) {
    if (failure.counterexample.empty()) return "";
    Strings calls = failure.earlierCalls;
    calls.push_back(failure.counterexample);
    return withRowsStacked(join(calls, ";\n"));
}

View criterionView(const ProblemResult& problem, const CriterionResult& criterion,
                   Audience audience) {
    const bool isUnmarked = criterion.status == Status::Manual;
    const bool isOptional =
        !criterion.isRequired() && criterion.status != Status::Passed && !isUnmarked;
    const CriterionResult* same = sameCauseAs(problem, criterion);
    View failure = isUnmarked || same != nullptr ? View() : failureView(problem, criterion);
    return {{"status", isOptional ? "optional" : nameOf(criterion.status)},
            {"badge", isUnmarked   ? "to come"
                      : isOptional ? "optional"
                                   : nameOf(criterion.status)},
            {"title", criterion.title},
            {"points", isUnmarked ? "– / " + criterion.maxScore.decimal()
                       : criterion.maxScore == 0 || criterion.status == Status::Error
                           ? ""
                           : outOf(criterion.score, criterion.maxScore)},
            {"unmarked", isUnmarked},
            {"hidden", audience == Audience::Marker && criterion.visibility != Visibility::Visible},
            {"folded", isOptional && !criterion.failure.counterexample.empty()},
            {"same_as", same != nullptr ? same->title : ""},
            {"own_hint",
             proseView(same != nullptr && same->hint != criterion.hint ? criterion.hint : "")},
            {"failure", std::move(failure)}};
}

View sourceView(const ProblemResult& problem, const SourceFile& file, Audience audience) {
    std::map<int, Strings> faults, comments;
    const auto note = [&](std::map<int, Strings>& notes, const Location& at,
                          const std::string& text) {
        if (at.file == file.path && at.line > 0) addOnce(notes[at.line], text);
    };
    for (const CriterionResult& criterion : problem.criteria) {
        const Failure& failure = criterion.failure;
        if (failure.findings.empty()) note(faults, failure.location, failure.message);
        for (const Clue& clue : failure.clues) note(faults, clue.location, clue.message);
        for (const Diagnostic& finding : failure.findings)
            note(audience == Audience::Marker ? faults : comments, finding.location,
                 finding.message);
    }
    for (const Diagnostic& diagnostic : problem.diagnostics)
        note(faults, diagnostic.location, diagnostic.message);
    if (const auto& miss = problem.nearMiss) {
        const std::string said =
            (miss->hasTwoSlips ? "two edits from right: " : "one edit from right: ") + miss->edit;
        note(faults, locationOf(problem, *miss), said);
        for (const Location& place : miss->otherPlaces) note(faults, place, said);
    }
    for (const Diagnostic& comment : problem.comments)
        note(comments, comment.location, comment.message);
    const Strings lines = linesOf(file.text);
    View shown = View::array();
    for (int number = 1; number <= static_cast<int>(std::min(lines.size(), sourceLinesShown));
         ++number) {
        // A page has thousands of lines, so most get only a number and their code.
        View& line = shown.emplace_back(View::object());
        line["number"] = number;
        line["code"] = lines[number - 1];
        if (faults.contains(number) || comments.contains(number))
            line["line_id"] = anchorOfLine(problem, {file.path, number});
        if (faults.contains(number)) line["failing"] = true;
        if (faults.contains(number) && audience == Audience::Marker)
            line["faults"] = faults[number];
        if (comments.contains(number)) line["remarks"] = comments[number];
    }
    return {{"path", file.path},
            {"file", file.name},
            {"open", audience == Audience::Marker || !faults.empty() || !comments.empty()},
            {"lines", std::move(shown)},
            {"cut", lines.size() > sourceLinesShown}};
}

}  // namespace

std::string anchorOf(const ProblemResult& problem) { return "problem-" + problem.id; }

View proseView(const std::string& text) {
    if (text.empty()) return nullptr;
    const bool arePaired = std::ranges::count(text, '`') % 2 == 0 && !contains(text, "``");
    View runs = View::array();
    for (const std::string& run : arePaired ? split(text, "`") : Strings{text})
        runs.push_back({{"run", run}, {"is_code", runs.size() % 2 == 1}});
    return {{"runs", std::move(runs)}};
}

View failureView(const ProblemResult& problem, const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    if (failure.message.empty() && failure.counterexample.empty() && !criterion.growth &&
        criterion.hint.empty())
        return nullptr;
    return {
        {"calls", callsOf(failure)},
        {"message", failure.message},
        {"place", placeView(problem, failure.location)},
        {"difference", failure.difference},
        {"clues",
         viewsOf(
             failure.clues,
             [&](const Clue& clue) {
                 return View{{"clue", clue.message}, {"place", placeView(problem, clue.location)}};
             })},
        {"pictures",
         viewsOf(failsOnInput(criterion) ? picturesOf(failure) : failure.pictures, pictureView)},
        {"output", failure.output},
        {"plot", criterion.growth && !criterion.growth->costs.empty()
                     ? plotView(*criterion.growth, criterion.referenceGrowth)
                     : View()},
        {"hint", proseView(criterion.hint)}};
}

View nearMissView(const ProblemResult& problem) {
    if (!problem.nearMiss) return nullptr;
    const NearMiss& miss = *problem.nearMiss;
    const Strings lines = linesOf(miss.diff);
    return {{"place", placeView(problem, locationOf(problem, miss))},
            {"two_slips", miss.hasTwoSlips},
            {"credit", howPointsArise(problem)},
            {"edit", proseView(miss.edit)},
            {"has_diff", !lines.empty()},
            {"diff", viewsOf(lines, [](const std::string& line) {
                 return View{{"text", line}, {"added", line.starts_with('+')}};
             })}};
}

Rational unmarkedPoints(const ProblemResult& problem) {
    Rational points;
    for (const CriterionResult& criterion : problem.criteria) {
        if (criterion.status == Status::Manual) points += criterion.maxScore;
    }
    return points;
}

View problemView(const ProblemResult& problem, Audience audience) {
    View criteria = View::array(), passed = View::array(), sources = View::array();
    for (const CriterionResult& criterion : problem.criteria) {
        if (!problem.obstacle.empty() && criterion.failure.message == problem.obstacle) continue;
        // A marker has the manual criteria beside the code, and looks for what failed.
        const bool isForMarker = audience == Audience::Marker;
        if (isForMarker && criterion.status == Status::Manual) continue;
        const bool isAside = criterion.status == Status::Passed || !criterion.isRequired();
        (isForMarker && isAside ? passed : criteria)
            .push_back(criterionView(problem, criterion, audience));
    }
    for (const SourceFile& file : problem.sources) {
        if (file.use != Use::Binary) sources.push_back(sourceView(problem, file, audience));
    }
    Strings notes;
    for (const Diagnostic& advice : problem.advice) notes.push_back("Advice: " + lineOf(advice));
    append(notes, problem.notes);
    append(notes, sentencesOf(problem.flags));
    const Rational unmarked = unmarkedPoints(problem);
    return {{"anchor", anchorOf(problem)},
            {"problem", problem.id},
            {"title", problem.title},
            {"points", problem.hasError() ? "not graded" : outOf(problem.score, problem.maxScore)},
            {"to_come", unmarked > 0 ? unmarked.decimal() : ""},
            {"obstacle", problem.obstacle},
            {"diagnostics", diagnosticsView(problem, problem.diagnostics)},
            {"near_miss", nearMissView(problem)},
            {"criteria", std::move(criteria)},
            {"aside_count", passed.empty() ? View() : View(passed.size())},
            {"aside", std::move(passed)},
            {"comments", diagnosticsView(problem, problem.comments)},
            {"notes", notes},
            {"sources", std::move(sources)}};
}

View mistakeView(const Mistake& mistake) {
    const ProblemResult& problem = *mistake.problem;
    View view = {
        {"tag", problem.title},
        {"heading", countOf(mistake.students.size(), "student") + " " + verbPhraseOf(mistake)}};
    if (mistake.example == nullptr) {
        view["near_miss"] = nearMissView(problem);
        view["near_miss"]["credit"] = nullptr;  // It is one student's.
        return view;
    }
    const Failure& failure = mistake.example->failure;
    const std::string calls = failsOnInput(*mistake.example) ? callsOf(failure) : "";
    const bool isShort = calls.size() < 60 && !contains(calls, "\n");
    view[isShort ? "short_call" : "calls"] = calls;
    view["hidden"] = !calls.empty() && mistake.example->visibility != Visibility::Visible;
    view["message"] = failure.message;
    view["has_others"] = !mistake.others.empty();
    view["others"] = viewsOf(mistake.others, [](const CriterionResult* other) {
        return View{{"call", shorten(other->failure.counterexample, 70)},
                    {"said", other->failure.message},
                    {"is_hidden", other->visibility != Visibility::Visible}};
    });
    view["pictures"] = viewsOf(calls.empty() ? failure.pictures : picturesOf(failure), pictureView);
    return view;
}

std::vector<LookGroup> groupByReasons(const std::vector<Strings>& reasonsOfEach) {
    std::map<Strings, std::vector<std::size_t>> students;
    for (std::size_t index = 0; index < reasonsOfEach.size(); ++index) {
        if (!reasonsOfEach[index].empty()) students[reasonsOfEach[index]].push_back(index);
    }
    std::vector<LookGroup> groups;
    groups.reserve(students.size());
    for (const auto& [reasons, indices] : students) groups.push_back({reasons, indices});
    return groups;
}

std::string searchTermsOf(const Result& result) {
    const Identity& who = result.student;
    Strings terms;
    for (const std::string& term : {who.name, who.key, who.lmsId, who.sisId, who.login, who.email,
                                    who.section, result.team}) {
        addOnce(terms, lowerCase(term));
        addOnce(terms, foldedName(term));
    }
    return trim(join(terms, " "));
}

}  // namespace assay
