#pragma once

#include "model/result.hpp"

namespace assay {

/// Which of the rubric's moments have passed.
struct Disclosure {
    bool dueDatePassed = false;
    bool published = false;
};

/// The result as its student may see it: marks and hints, but nothing of the seed, or of what a
/// criterion that is still hidden was called with, answered or printed.
Result forStudent(Result result, Disclosure disclosure);

}  // namespace assay
