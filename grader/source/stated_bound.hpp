#pragma once

#include "model/source_facts.hpp"

namespace assay {

/// The running time that a file's comments claim: the likeliest reading, and if the comments are
/// unclear, the others that a person might take. Bounds on space, on one part of the work, and on
/// methods that the student did not use are passed over.
std::vector<StatedBound> readStatedBounds(std::string_view source);

/// The first line of a comment that seems to give a bound, even one that `readStatedBounds` passes
/// over or cannot read. A template's `O(?)` is none.
std::optional<int> findMentionOfBound(std::string_view source);

}  // namespace assay
