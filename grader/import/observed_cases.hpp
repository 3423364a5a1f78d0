#pragma once

#include "import/trial.hpp"

namespace assay::importing {

/// For cases that a shell runs: settles how the program is built and where their lines start, and
/// gives each the files that it is seen to use.
void observeCases(Trial& trial, Builder builder);

}  // namespace assay::importing
