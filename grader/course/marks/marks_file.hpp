#pragma once

#include "course/marks/change.hpp"
#include "util/files.hpp"

namespace assay {

/// A file under OUT/marks/: the changes for one student, or with no student, to one deduction.
struct MarksFile {
    std::string student;
    std::string listedAs;  ///< the roster's key, which stays when a missing student hands in
    std::vector<Change> changes;

    /// Where Assay keeps it, under OUT/marks/.
    fs::path place() const;
};

/// A fault is an InputError that shows the line.
MarksFile readMarksFile(const fs::path& path);

/// An InputError if it would be too large to read back.
std::string toYaml(const MarksFile& file);

}  // namespace assay
