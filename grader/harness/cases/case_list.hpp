#pragma once

#include "harness/cases/stored_cases.hpp"

/// Many short cases in one YAML file.
namespace assay {

/// The cases of `file`, which is relative to `root`, each under the name that it has there. Throws
/// an InputError with every fault.
std::vector<StoredCase> readCaseList(const fs::path& root, const fs::path& file);

}  // namespace assay
