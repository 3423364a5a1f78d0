#pragma once

#include "toolchain/toolkit.hpp"

/// Leaving out the parts of a project that do not compile, so that the other tests still run.
namespace assay::java {

/// Changes `build.built`, and adds to its omissions, for each of the errors that javac printed. A
/// method keeps its head, and stops any test that calls it. False if nothing could be left out.
bool pruneErrors(const std::string& errors, Build& build);

/// Says why each test that needed an omitted part failed, and reports the student's own errors.
void explainOmissions(const Build& build, Evidence& evidence);

}  // namespace assay::java
