#pragma once

#include "course/manifest.hpp"

namespace assay {

/// Reads the overrides file that the folder's run read last, if it has been edited since, and tells
/// whether that changed any decision. A fault in it is an InputError, and changes nothing.
bool followOverrides(Manifest& manifest, const fs::path& folder,
                     const std::vector<Student>& students);

}  // namespace assay
