#pragma once

#include "import/trial.hpp"

namespace assay::importing {

/// Finds how each of the problem's tests runs on the solution, and makes it a command with the
/// files that it is seen to use. A test that runs in no way is left out, as a fault.
void observeTests(Trial& trial);

}  // namespace assay::importing
