#pragma once

#include "import/kattis_package.hpp"

namespace assay {

/// Adds the groups under data/ to the package, and returns the flags that they add for the
/// validator. A way of scoring that a rubric cannot express is an InputError.
Strings readKattisGroups(KattisPackage& package);

}  // namespace assay
