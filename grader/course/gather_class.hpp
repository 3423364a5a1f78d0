#pragma once

#include "course/grade_class.hpp"

namespace assay {

/// Works out who is in the class and which files are theirs, from the download, the roster, the
/// overrides and what the folder held. Fills in all that the manifest says of those; its title and
/// rules must be there already. Files are unpacked into `scratch`.
std::vector<Student> gatherClass(const ClassRequest& request,
                                 const std::optional<StoredClass>& previous,
                                 const fs::path& scratch, Manifest& manifest);

}  // namespace assay
