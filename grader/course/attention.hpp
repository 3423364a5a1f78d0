#pragma once

#include "course/manifest.hpp"

namespace assay {

/// Why a person should look at a result, without the flags that a marker has seen. Criteria that
/// only wait for their points are not among the reasons.
Strings reasonsToLook(const Result& result, const Marks& marks);

/// The manual criteria that have no points yet. None for an excused student.
Strings unmarkedCriteria(const Result& result);

}  // namespace assay
