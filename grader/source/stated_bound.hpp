#pragma once

#include <optional>

#include "util/text.hpp"

namespace assay {

struct StatedBound {
    std::string text;  ///< as typed
    double degree = 0;
    int line = 0;
};

/// The running time that a file's comments claim. A line labelled "Time:" beats a sentence about
/// time, which beats a bare bound; among equals the largest counts. Bounds on space, and those of
/// methods that the student says they did not use, are passed over.
std::optional<StatedBound> findStatedBound(std::string_view source);

}  // namespace assay
