#include "intake/find_answer.hpp"

#include <algorithm>

#include "intake/candidates.hpp"
#include "intake/find_tree.hpp"
#include "intake/helpers.hpp"
#include "util/lists.hpp"

namespace assay {

Answer findAnswer(const Submission& submission, const Problem& problem, const GivenFor& given) {
    std::vector<Candidate> candidates;
    for (const Deliverable& deliverable : problem.deliverables)
        append(candidates, candidatesInTree(submission, deliverable, given(deliverable)));
    Answer answer{problem.deliverables.at(0).language};
    if (candidates.empty()) return answer;
    // The best file of all tells the language.
    std::ranges::stable_sort(candidates, {}, &Candidate::rank);
    answer.language = candidates[0].language;
    const Deliverable& deliverable = *problem.deliverableIn(answer.language);
    if (deliverable.form == Form::Tree)
        return findTree(submission, deliverable, given(deliverable));
    takeBest(candidates, answer);
    addHelpers(answer, Form::SingleFile, submission, given(deliverable));
    return answer;
}

}  // namespace assay
