#pragma once

#include "import/course_folder.hpp"

namespace assay::importing {

/// What a function's documentation promises of its input.
struct Precondition {
    std::string function;
    std::string sentence;
    std::string condition;  ///< as code; empty if the sentence could not be read as any
};

/// Finds them in the comments of the solution and of `given`, and has the solution assert those
/// that it can read. A function that asserts or throws already is left alone.
std::vector<Precondition> assertPreconditions(Files& solution, const Files& given);

}  // namespace assay::importing
