#pragma once

#include "import/draft.hpp"
#include "import/interface.hpp"

namespace assay::importing {

/// What checks can call of a solution, and what a binding needs in order to see it.
struct SolutionInterface {
    Interface declared;
    Strings headers;
    Strings libraryHeaders;  ///< those of sources whose functions no header declares
    Strings undeclared;      ///< the qualified names of those functions
    Strings unread;          ///< headers that do not compile alone, and what that means
    std::string linkage;     ///< what a binding writes before their prototypes
};

/// Reads the draft's code from the assignment at `root`. Templates are read as their instances with
/// `int`.
SolutionInterface readSolution(const Draft& draft, const fs::path& root);

}  // namespace assay::importing
