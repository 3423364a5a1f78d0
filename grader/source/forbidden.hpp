#pragma once

#include <set>

#include "model/evidence.hpp"
#include "model/project.hpp"

namespace assay {

/// Something from outside that a compiler saw a student's own code use, where a run can reach it.
struct LibraryUse {
    enum class Kind { Include, Class, Function, Method };

    Kind kind = Kind::Function;
    std::string name;  ///< in full, as in `std::vector::at` or `java.util.Arrays.sort`
    Location location;
};

struct LibraryUses {
    std::vector<LibraryUse> uses;
    std::set<std::string> words;  ///< of the student's code, with its macros expanded
    /// Names that the compiler or the assignment's macros can put there unasked. They count only on
    /// a line that has them, or a macro of the student's that does.
    std::set<std::string> implied;
};

/// The word that code must have to use what a rubric forbids: `sort` for `std::sort`.
std::string lastWordOf(const std::string& name);

/// The first use in each file of each of these headers, classes and functions.
std::vector<Diagnostic> findForbidden(const LibraryUses& seen, const Project& project,
                                      const Strings& headers, const Strings& functions);

}  // namespace assay
