#pragma once

#include "course/output_folder.hpp"

namespace assay {

/// What a run has to tell the instructor.
struct ClassReport {
    Manifest manifest;
    std::vector<Result> results;
    Strings moved;  ///< a line for each student whose total has changed
    Strings removed;
    Strings notices;
    Strings toUpload;  ///< the names of the files that this class's LMS takes
    Strings errors;    ///< the distinct reasons for which the grader failed
};

/// Makes every output from the manifest and the folder's records: results, pages, import files and
/// feedback. Nothing is graded, and no rubric is needed.
ClassReport publish(const OutputFolder& folder, Manifest manifest, unsigned jobs);

}  // namespace assay
