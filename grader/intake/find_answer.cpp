#include "intake/find_answer.hpp"

#include <algorithm>

#include "intake/candidates.hpp"
#include "intake/find_tree.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

namespace {

constexpr std::size_t mostRivals = 3;

Answer findLikeliest(const Submission& submission, const Problem& problem, const GivenFor& given) {
    std::vector<Candidate> candidates;
    for (const Deliverable& deliverable : problem.deliverables)
        append(candidates, candidatesInTree(submission, deliverable, given(deliverable)));
    if (candidates.empty()) return {problem.deliverables.at(0).language};
    // The best file of all tells the language.
    std::ranges::stable_sort(candidates, {}, &Candidate::rank);
    const Candidate best = candidates[0];
    const Deliverable& deliverable = *problem.deliverableIn(best.language);
    Answer answer = findTree(submission, deliverable, given(deliverable));
    std::erase_if(candidates, [&](const Candidate& other) {
        return other.language == best.language || other.depth() > best.depth();
    });
    noteRivals(best, candidates, answer);
    return answer;
}

std::int64_t uploadOf(const Submission& submission, const std::string& path) {
    std::int64_t latest = 0;
    for (const SubmittedSource& source : submission.sources) {
        if (source.path == path) latest = std::max(latest, source.upload);
    }
    return latest;
}

}  // namespace

Answer findAnswer(const Submission& submission, const Problem& problem, const GivenFor& given) {
    Answer answer = findLikeliest(submission, problem, given);
    Strings passedOver;
    while (answer.rivals.size() < mostRivals) {
        const Answer& last = answer.rivals.empty() ? answer : answer.rivals.back();
        const std::size_t before = passedOver.size();
        for (const Doubt& flag : last.flags) {
            if (flag.kind == DoubtKind::RivalFiles) addOnce(passedOver, flag.subject[0]);
        }
        if (passedOver.size() == before) break;
        Submission rest = submission;
        std::erase_if(rest.sources,
                      [&](const SubmittedSource& one) { return has(passedOver, one.path); });
        Answer rival = findLikeliest(rest, problem, given);
        const auto fresh = std::ranges::find_if(rival.files, [&](const SourceFile& file) {
            return findBy(last.files, &SourceFile::path, file.path) == nullptr;
        });
        // What a student has replaced is no longer their answer.
        if (fresh == rival.files.end() ||
            uploadOf(submission, fresh->path) < uploadOf(submission, passedOver[0]))
            break;
        answer.rivals.push_back(std::move(rival));
    }
    for (Answer& rival : answer.rivals) {
        Strings taken, left;
        for (const SourceFile& file : rival.files) {
            if (findBy(answer.files, &SourceFile::path, file.path) == nullptr)
                taken.push_back(file.path);
        }
        for (const std::string& path : passedOver) {
            if (!has(taken, path)) left.push_back(path);
        }
        std::erase_if(rival.flags,
                      [](const Doubt& flag) { return flag.kind == DoubtKind::RivalFiles; });
        rival.flags.push_back({DoubtKind::RivalFiles, {join(taken, " with "), join(left, " or ")}});
        rival.notes.push_back(format("Used {}, as it gets more points than {}.",
                                     join(taken, " with "), join(left, " or ")));
    }
    return answer;
}

}  // namespace assay
