#include <algorithm>

#include "course/pages/views.hpp"
#include "report/wording.hpp"
#include "review/handed_in_files.hpp"
#include "review/pages.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// With the grader's own findings, also where a marker has replaced its points.
View workView(const StudentWork& work, std::size_t index, const NameHider& hide) {
    ProblemResult problem = work.result.problems[index];
    if (const Version* answer = work.answer(index); answer != nullptr && answer->marks)
        problem.criteria = answer->marks->criteria;
    // Comments on the whole answer are shown in the panel, so only those on lines stay.
    std::erase_if(problem.comments,
                  [](const Diagnostic& comment) { return comment.location.line == 0; });
    problem = hide(std::move(problem));
    View view = problemView(problem, Audience::Marker);
    view["to_come"] = nullptr;  // The panel shows what is unmarked; these criteria cannot tell.
    if (problem.nearMiss)
        view["near_miss"]["credit"] = nearMissView(work.result.problems[index])["credit"];
    for (const CriterionResult& criterion : problem.criteria) {
        if (criterion.analysis)
            view["analysis"] = {{"description", criterion.analysis->description},
                                {"bound", criterion.analysis->statedBound}};
    }
    return view;
}

// Cut inside a character, UTF-8 would be taken for another encoding.
std::string previewOf(const HandedInFile& file) {
    const std::string_view start = file.start;
    const bool isCut = start.size() < file.size;
    return decodeText(isCut ? start.substr(0, startOfCharacter(start, start.size() - 2)) : start)
        .text;
}

View otherFilesView(const PageContext& context, const ClassMember& member,
                    const StudentWork& work) {
    const NameHider hide = context.hiderFor(member);
    constexpr std::size_t mostPreviewed = 8;
    std::size_t previewed = 0;
    return viewsOf(otherFilesOf(work, context.reviewed().folder()), [&](const HandedInFile& file) {
        const bool isPreviewed = file.isText() && file.size > 0 && ++previewed <= mostPreviewed;
        return View{
            {"path", hide(file.path)},
            {"link", format("file?id={}&file={}", member.id, file.id)},
            {"size", file.size < 10 * kibibyte ? countOf(file.size, "byte")
                                               : format("{} KiB", file.size / kibibyte)},
            {"attempt", work.record.student.attempts.size() > 1 ? View(file.attempt) : View()},
            {"image", file.isImage()},
            {"cut", file.start.size() < file.size},
            {"preview", isPreviewed ? hide(previewOf(file)) : ""}};
    });
}

}  // namespace

std::string renderMarkingPage(const PageContext& context, const ClassMember& member) {
    const StudentWork work = context.reviewed().workOf(member.key());
    const Result& result = work.result;
    const NameHider hide = context.hiderFor(member);
    const std::string name = context.nameOf(member);
    View page = context.frame("student", name, &member);
    page["student"] = member.id;
    page["name"] = name;
    page["key"] = context.hidesNames() || name == member.key() ? "" : member.key();
    page["team"] = hide(result.team);
    page["total"] = result.standing == Standing::Excused ? "Excused"
                    : result.standing == Standing::Error ? "Not graded"
                                                         : outOf(result.score, result.maxScore);
    page["withheld"] = !result.withheld.empty();
    page["notes"] = viewsOf(result.notes, hide);
    for (std::size_t index = 0; index < result.problems.size(); ++index)
        page["problems"].push_back(workView(work, index, hide));
    View files = otherFilesView(context, member, work);
    page["has_files"] = !files.empty();
    page["files"] = std::move(files);
    page["panel"] = panelView(context, member, work);
    return renderTemplate("review/student.html", page);
}

}  // namespace assay
