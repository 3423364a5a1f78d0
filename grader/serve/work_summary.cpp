#include "serve/work_summary.hpp"

#include "course/inbox/inbox_download.hpp"
#include "course/work_so_far.hpp"
#include "intake/file_names.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::size_t mostFilesNamed = 10;

Strings missingFrom(const Answer& answer, const Problem& problem) {
    const Deliverable* asked = problem.deliverableIn(answer.language);
    if (answer.files.empty() || asked == nullptr) return {filesAskedFor(problem)};
    Strings missing;
    for (const std::string& name : asked->files) {
        const auto isIt = [&](const SourceFile& file) {
            return isGlob(name) || file.name == name || baseName(file.name) == baseName(name);
        };
        // An only file is found whatever it is called.
        if (asked->files.size() > 1 && std::ranges::none_of(answer.files, isIt))
            missing.push_back(name);
    }
    return missing;
}

}  // namespace

std::string filesAskedFor(const Problem& problem) {
    Strings choices;
    for (const Deliverable& asked : problem.deliverables)
        choices.push_back(has(asked.files, everyFile) ? "your work for " + problem.title
                                                      : join(asked.files, " and "));
    return join(choices, " or ");
}

WorkSummary summariseWork(const Edition& edition, const fs::path& inbox, const Receipts& receipts,
                          const WorkSummary& earlier) {
    const std::size_t known = earlier.attempts.size();
    std::vector<Attempt> attempts(receipts.size());
    for (std::size_t index = 0; index < receipts.size(); ++index) {
        if (index >= known || has(earlier.overlay.inPlay.back(), index + 1))
            attempts[index] = attemptIn(inbox, *receipts[index]);
    }
    const Assignment& assignment = edition.assignment();
    const std::vector<Problem>& problems = edition.rubric().problems;
    const WorkSoFar work =
        layAttempts(attempts, assignment, edition.wholeRubric(), problems, {}, earlier.overlay);

    WorkSummary summary{earlier.attempts, work.overlay};
    for (std::size_t index = known; index < attempts.size(); ++index)
        summary.attempts.push_back({.unread = sentencesOf(attempts[index].refusals)});
    for (const Version& version : work.versions)
        summary.attempts[version.attempt - 1].changed.push_back(version.problem);
    for (const ListedFile& file :
         attempts.empty() ? std::vector<ListedFile>() : attempts.back().contents) {
        if (!file.isRecognised && summary.unused.size() < mostFilesNamed)
            summary.unused.push_back(file.path);
    }
    for (const Problem& problem : problems) {
        const Answer answer = assignment.answerTo(problem, work.submission);
        for (const std::string& name : missingFrom(answer, problem)) addOnce(summary.missing, name);
        for (const SourceFile& file : answer.files) {
            const Deliverable* asked = problem.deliverableIn(answer.language);
            const bool isAskedFor = (asked != nullptr && has(asked->files, file.name)) ||
                                    assignment.givenByName().stubs.contains(baseName(file.name));
            if (file.attempt < attempts.size() && !isAskedFor && !problem.isAllManual() &&
                !trim(file.text).empty() && summary.carried.size() < mostFilesNamed)
                addOnce(summary.carried, file.path);
        }
    }
    return summary;
}

}  // namespace assay
