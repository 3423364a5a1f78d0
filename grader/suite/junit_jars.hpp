#pragma once

#include <set>

#include "assignment/assignment.hpp"
#include "suite/frameworks.hpp"

/// The libraries that JUnit tests are built with. In a Framework, ours are under `ours/`, and
/// `units` lists the course's own.
namespace assay::junit {

/// Whether a course's jar is passed over. JUnit itself is always ours, as a course's copy seldom
/// has the parts that run tests.
bool isOfJunit(const std::string& jar);

/// Whether any of these imports JUnit.
bool isUsedBy(const std::vector<ProjectFile>& files);

/// Those that these tests import, and the jars in the template and in the problem's folder. One
/// that is not installed is a GraderError that names its package.
Framework loadJars(const Assignment& assignment, const Problem& problem,
                   const std::vector<ProjectFile>& tests);
/// Writes what `loadJars` needs in a prepared assignment.
void packJars(const Framework& jars, const Problem& problem, const fs::path& target);

/// The full names of the top-level classes in them.
std::set<std::string> classesIn(const Framework& jars);

std::vector<FrameworkStatus> installedJars();

}  // namespace assay::junit
