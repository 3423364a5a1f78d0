#pragma once

#include "import/draft_folder.hpp"

namespace assay::importing {

/// Gives a program the format that its visible cases' inputs have, if they have one, and the
/// solution takes input generated from it.
void inferInputFormat(DraftFolder& folder, std::size_t problem);

}  // namespace assay::importing
