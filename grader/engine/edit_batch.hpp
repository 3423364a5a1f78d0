#pragma once

#include "engine/edit_ranking.hpp"
#include "source/variants.hpp"

/// Many edits of one answer in one build, each as a variant that a run can switch on.
namespace assay {

/// One for each of the answer's files.
std::vector<edits::Variants> emptyVariantsOf(const Answer& answer);
Answer withVariants(Answer answer, std::vector<edits::Variants>& files);

/// Takes from the queue as many edits as fit into one build, and at most `most`.
EditQueue takeBatch(EditQueue& queue, std::size_t most);

/// Drops the edits that caused compile errors. `variants` has the number of each edit. False if no
/// edit can be blamed.
bool dropFaulty(const Answer& answer, EditQueue& batch, const std::vector<int>& variants,
                const std::vector<edits::Variants>& files, const std::vector<Diagnostic>& errors);

}  // namespace assay
