#pragma once

#include "import/course_folder.hpp"
#include "toolchain/machine.hpp"

namespace assay::importing {

/// The course with the starter that a target of its Makefile, such as `skel`, makes from the
/// solution. Nothing if it has a starter of its own, or no target makes one.
std::optional<CourseFolder> withMadeStarter(const CourseFolder& course,
                                            const GraderOptions& options);

}  // namespace assay::importing
