#pragma once

#include "import/course_folder.hpp"
#include "import/stubs.hpp"

namespace assay::importing {

/// The solution's files without what only the solution needs: helpers, their data and macros, and
/// every comment that is not the interface's documentation. `others` is the code that uses them.
Files publicPartOf(const Files& solution, const Files& others, PrivateParts parts);

}  // namespace assay::importing
