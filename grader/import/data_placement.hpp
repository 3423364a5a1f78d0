#pragma once

#include "import/draft_folder.hpp"

namespace assay::importing {

/// Settles which of a problem's checks are hidden, and gives each the files that the solution is
/// seen to look for when it runs.
void placeData(DraftFolder& folder, std::size_t problem);

}  // namespace assay::importing
