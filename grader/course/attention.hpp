#pragma once

#include "course/manifest.hpp"

namespace assay {

/// With `HandedInNothing` if so, and without those that a marker has seen, unless they withhold the
/// mark.
Doubts openFlags(const Result& result, const Marks& marks);

/// Why a person should look at a result: open flags and the grader's errors. Criteria that
/// only wait for their points are not among the reasons.
Doubts reasonsToLook(const Result& result, const Marks& marks);

/// The manual criteria that have no points yet. None for an excused student.
Strings unmarkedCriteria(const Result& result);

}  // namespace assay
