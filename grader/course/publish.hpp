#pragma once

#include <tuple>

#include "course/export/feedback_files.hpp"
#include "course/output_folder.hpp"

namespace assay {

/// What a run has to tell the instructor.
struct ClassReport {
    Manifest manifest;
    std::vector<Result> results;
    Strings moved;  ///< a line for each student whose total has changed
    Strings removed;
    Strings notices;
    Strings displaced;  ///< those of the notices that say where an edited file was moved
    Strings toUpload;   ///< the names of the files that this class's LMS takes
    Strings errors;     ///< the distinct reasons for which the grader failed
};

/// What the class's files need of each student whose own files have been written, by key.
using PublishedStudents = std::map<std::string, std::tuple<Result, Delivery, StudentHistory>>;

/// The class's pages need every student at once, so each keeps only what they show.
void slimDown(Result& result);

/// As `finishResult`, with the doubt that `history` has about the student's team.
Result finishForClass(Record& record, const Manifest& manifest, StudentHistory& history);

/// What a student's page and summary are made from.
Result studentsView(const Result& result, const Student& student, const Manifest& manifest);

/// Makes every output from the manifest and the folder's records: results, pages, import files and
/// feedback. Nothing is graded, and no rubric is needed. The students in `unchanged` are not done
/// again, and the others are added to it.
ClassReport publish(const OutputFolder& folder, Manifest manifest, unsigned jobs,
                    PublishedStudents* unchanged = nullptr);

}  // namespace assay
