#pragma once

#include <string>

namespace assay {

/// Two unequal values, made fit for a report.
struct Difference {
    std::string actual;  ///< if either is long, both are cut to the place where they first differ
    std::string expected;
    std::string place;  ///< words on where that is, or a diff of lines; empty if it is plain to see
};

/// Takes values as `show`, GoogleTest or RapidCheck print them. Floating-point numbers within the
/// tolerance are passed over.
Difference differenceOf(const std::string& actual, const std::string& expected, double tolerance);

}  // namespace assay
