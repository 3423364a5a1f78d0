#pragma once

#include "author/mutate.hpp"
#include "author/verify.hpp"

namespace assay {

struct CaughtMutant {
    std::string file;
    Mutant mutant;
};

/// Grades every mutant of the reference. One that passes every criterion is a fault, unless
/// testcases/equivalent_mutants.yaml gives the reason why it is right too.
Finding testMutants(Grader& grader, std::vector<CaughtMutant>& caught);

}  // namespace assay
