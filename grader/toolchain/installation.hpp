#pragma once

#include "util/files.hpp"

namespace assay {

/// Where the running program's own files are. A build tree, an installed Assay and a kit all have
/// `bin/`, `lib/assay/` and (except a kit) `share/assay/`.
namespace installation {

fs::path program();
fs::path library(const fs::path& name);
fs::path shared(const fs::path& name);
inline fs::path jail() { return library("assay-jail"); }
std::string version();

}  // namespace installation

/// Changes whenever the file is replaced. For large files of our own or the system's, which would
/// be slow to hash.
std::string identityOf(const fs::path& file);

/// The names and contents of these files under `root`, hashed.
std::string hashOfFiles(const fs::path& root, const std::vector<fs::path>& files);
std::string hashOfFolder(const fs::path& folder);

}  // namespace assay
