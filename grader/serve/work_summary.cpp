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

WorkSummary summariseWork(const Edition& edition, const fs::path& inbox, const Receipts& receipts) {
    std::vector<Attempt> attempts;
    for (const auto& receipt : receipts) attempts.push_back(attemptIn(inbox, *receipt));
    const std::vector<Problem>& problems = edition.rubric().problems;
    const WorkSoFar work =
        layAttempts(attempts, edition.assignment(), edition.wholeRubric(), problems);

    WorkSummary summary;
    for (const Attempt& attempt : attempts) {
        WorkSummary::OfAttempt& own = summary.attempts.emplace_back();
        own.unread = sentencesOf(attempt.refusals);
        for (const ListedFile& file : attempt.contents) {
            if (!file.isRecognised && own.unused.size() < mostFilesNamed)
                own.unused.push_back(file.path);
        }
    }
    for (const Version& version : work.versions)
        summary.attempts[version.attempt - 1].changed.push_back(version.problem);
    for (const Problem& problem : problems) {
        for (const std::string& name :
             missingFrom(edition.assignment().answerTo(problem, work.submission), problem))
            addOnce(summary.missing, name);
    }
    // They are named only as a clue to what is missing.
    for (WorkSummary::OfAttempt& own : summary.attempts) {
        if (summary.missing.empty() || &own != &summary.attempts.back()) own.unused = Strings();
    }
    return summary;
}

}  // namespace assay
