#pragma once

#include "util/files.hpp"

/// Checksums that show whether a cache entry is still as it was written. A power cut, a failing
/// disk or a clean-up script can leave any part of one short, changed or missing.
namespace assay {

void sealFolder(const fs::path& folder, const std::string& entryName);
bool isFolderIntact(const fs::path& folder);

/// The text under a line that holds its checksum.
std::string sealText(std::string_view text, const std::string& entryName);
/// Empty if the bytes are not what `sealText` made for this entry.
std::optional<std::string> unsealText(std::string_view bytes, const std::string& entryName);

}  // namespace assay
