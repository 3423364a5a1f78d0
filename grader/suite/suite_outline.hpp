#pragma once

#include "model/evidence.hpp"
#include "model/project.hpp"
#include "source/definitions.hpp"

namespace assay {

/// A suite's definitions, told apart with the help of the places where its build found tests.
///
/// A use of a macro that makes tests is a definition, even with no semicolon. One that includes a
/// file holds that file's tokens too. A doctest `TEST_SUITE` block is opened if `mayOpen` says so.
std::vector<Definition> outlineSuite(const std::vector<ProjectFile>& suite,
                                     const std::vector<Location>& tests,
                                     const std::function<bool(const Definition&)>& mayOpen);

/// Drops the files that no compiled one includes, at any remove.
void dropUnincluded(std::vector<ProjectFile>& suite);

}  // namespace assay
