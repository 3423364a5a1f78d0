#pragma once

#include "author/verify.hpp"

namespace assay {

/// Grades every mutant of the reference. One that passes every criterion is a fault, unless
/// testcases/equivalent_mutants.yaml gives the reason why it is right too.
Finding testMutants(Grader& grader);

}  // namespace assay
