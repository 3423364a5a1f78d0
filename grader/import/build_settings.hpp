#pragma once

#include "import/draft.hpp"

namespace assay::importing {

/// Takes the standard and the macros from the course's build files, and threads from its includes.
void readBuildSettings(const Files& files, Draft& draft);

}  // namespace assay::importing
