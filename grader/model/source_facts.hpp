#pragma once

#include "model/evidence.hpp"

namespace assay {

struct StatedBound {
    std::string text;  ///< as typed
    double degree = 0;
    int line = 0;
};

/// What one file's comments say about the algorithm.
struct WrittenAnalysis {
    std::string file;                 ///< its path in the submission
    std::vector<StatedBound> bounds;  ///< the readings of its running time, the likeliest first
    std::string description;
};

/// All that scoring knows of an answer's text. What cannot affect its result is left empty.
struct SourceFacts {
    WrittenAnalysis analysis;
    /// Where no bound could be read: the first comment, of any file, that seems to give one.
    std::optional<Location> unreadBound;
    std::vector<Diagnostic> advice;
    /// A construct that could switch the step count off: where it is, and its name.
    std::optional<Diagnostic> countEvasion;
    /// A global variable that only `main` sets up: where it does, and the variable's name.
    std::optional<Diagnostic> setupInMain;
    /// The same, where setting it to zero counts too.
    std::optional<Diagnostic> setupOrResetInMain;
};

}  // namespace assay
