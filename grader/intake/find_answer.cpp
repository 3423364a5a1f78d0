#include "intake/find_answer.hpp"

#include <algorithm>

#include "intake/candidates.hpp"
#include "intake/find_tree.hpp"
#include "util/lists.hpp"

namespace assay {

Answer findAnswer(const Submission& submission, const Problem& problem, const GivenFor& given) {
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

}  // namespace assay
