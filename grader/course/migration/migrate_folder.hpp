#pragma once

#include "course/manifest.hpp"

/// All that is known of how earlier releases stored a class is in this folder.
namespace assay {

/// Brings a manifest of an earlier format up to date, and gives the folder's records likewise, by
/// key. It writes nothing, and may be repeated on records that it has given.
std::map<std::string, Record> migrateFolder(const fs::path& folder, Manifest& manifest);

}  // namespace assay
