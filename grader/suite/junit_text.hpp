#pragma once

#include <set>

#include "model/project.hpp"
#include "runner/suite/record.hpp"

/// Copies of a JUnit suite's sources. Every line keeps its number.
namespace assay::junit {

/// Leaves the wanted tests, and what they need: their classes, fixtures and helpers. A file with
/// nothing left is dropped. Returns those of `all` that are not wanted, but whose code must stay.
Strings keepOnly(std::vector<ProjectFile>& files, const std::vector<suite::Test>& all,
                 const Strings& wanted);

std::string withoutComments(const std::string& source);

/// Adds to each `import p.*;` an import of every class of `p` that the source uses and that is one
/// of `classes`, by its full name. A student's class of that name would otherwise take its place.
std::string withExplicitImports(const std::string& source, const std::set<std::string>& classes);

}  // namespace assay::junit
