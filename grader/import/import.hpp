#pragma once

#include "import/course_folder.hpp"
#include "toolchain/machine.hpp"

namespace assay::importing {

struct ImportReport {
    std::string summary;
    Strings unbound;
    Strings decisions;
    Strings faults;  ///< what `verify` will not accept until the instructor has mended it
    Strings given;   ///< every file that students get; none if a fault keeps a kit from being made
    Strings leftOut;
    bool solutionFails = false, starterFails = false;
};

/// Writes the course's folder as an assignment into `folder`, which must be new or empty, and tries
/// it. If it throws, the folder is as it was.
ImportReport importCourse(const CourseFolder& course, const fs::path& folder,
                          const GraderOptions& options);

}  // namespace assay::importing
