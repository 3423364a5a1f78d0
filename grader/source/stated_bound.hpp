#pragma once

#include <optional>

#include "util/text.hpp"

namespace assay {

struct StatedBound {
    std::string text;  ///< as typed
    double degree = 0;
    int line = 0;
};

/// The running time that a file's comments claim: the likeliest reading, and if the comments are
/// unclear, the others that a person might take. Bounds on space, on one part of the work, and on
/// methods that the student did not use are passed over.
std::vector<StatedBound> readStatedBounds(std::string_view source);
/// The likeliest of those.
std::optional<StatedBound> findStatedBound(std::string_view source);

}  // namespace assay
