#pragma once

#include "import/course_folder.hpp"

namespace assay::importing {

/// The comments of C and C++ files, by the name of the function that each stands before: those
/// that students are given, and then the solution's.
std::map<std::string, std::string> documentationIn(const Files& given, const Files& solution);

}  // namespace assay::importing
