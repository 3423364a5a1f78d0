#pragma once

#include "import/draft_folder.hpp"

namespace assay::importing {

/// Finds what can be compared with a Java solution that has no tests, and leaves out what students
/// were never told of. A solution with nothing to check is an InputError.
void chooseJavaChecks(DraftFolder& folder, const fs::path& course);

}  // namespace assay::importing
