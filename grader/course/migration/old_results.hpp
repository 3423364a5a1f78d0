#pragma once

#include "course/manifest.hpp"

namespace assay {

/// Makes records of the results that release 1.0 left in a folder, and completes its manifest.
std::map<std::string, Record> migrateResults(const fs::path& folder, Manifest& manifest);

/// Release 1.0 did not note where its decisions came from. Those that the folder's own overrides
/// file repeats are taken to be that file's, so that deleting them there takes them back.
void attributeOverrides(const fs::path& folder, const std::map<std::string, Record>& records,
                        Manifest& manifest);

}  // namespace assay
