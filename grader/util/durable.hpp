#pragma once

#include "util/files.hpp"

/// Writes that outlast a power cut.
namespace assay {

/// Of a file's bytes, or of the names in a folder.
void flushToDisk(const fs::path& path);

/// As `writeAtomically`, but it is on disk when this returns. Only its owner may read it.
void writeDurably(const fs::path& path, std::string_view bytes);

}  // namespace assay
