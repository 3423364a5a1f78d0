#pragma once

#include "model/source_facts.hpp"

namespace assay {

/// The running time that a file's comments claim: the likeliest reading, and if the comments are
/// unclear, the others that a person might take. Bounds on space, on one part of the work, and on
/// methods that the student did not use are passed over.
std::vector<StatedBound> readStatedBounds(std::string_view source);

}  // namespace assay
