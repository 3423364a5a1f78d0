#pragma once

#include "import/course_folder.hpp"

namespace assay::importing {

/// The comments of C and C++ files, by the name of the function that each stands before.
std::map<std::string, std::string> documentationIn(const Files& files);

}  // namespace assay::importing
