#pragma once

#include <set>
#include <string>

namespace assay {

/// A line for each use that the checks make of a class: its name, a tab, and the entry's C++.
std::set<std::string>& entries();

}  // namespace assay
