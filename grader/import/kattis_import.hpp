#pragma once

#include "import/kattis_package.hpp"

namespace assay {

/// Writes the package as an assignment into `folder`, which must be new or empty. Returns a
/// sentence for each thing that the author should know.
Strings importKattisPackage(const KattisPackage& package, const fs::path& folder);

}  // namespace assay
