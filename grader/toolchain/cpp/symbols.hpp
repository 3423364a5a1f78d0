#pragma once

#include <string>

namespace assay::cpp {

std::string demangled(const std::string& symbol);

/// A symbol's name with its namespaces and classes, but no types: `std::vector::push_back`.
std::string qualifiedNameOf(const std::string& symbol);

/// The name by which a program calls the library's function. C's functions are in `std` too.
std::string libraryNameOf(const std::string& symbol);

}  // namespace assay::cpp
