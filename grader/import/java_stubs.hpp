#pragma once

#include "import/stubs.hpp"

namespace assay::importing {

/// The declarations and their Javadoc, with each body replaced by a line that says it is not
/// written yet.
std::string javaStubOf(const std::string& source, PrivateParts parts);

}  // namespace assay::importing
