#pragma once

#include <string>

namespace assay {

/// The two sides of a failed RC_ASSERT(a == b) or EXPECT_EQ(a, b), and the assertion as a sentence.
struct Assertion {
    std::string sentence;
    std::string left;
    std::string right;
};
Assertion parseAssertion(const std::string& text);

}  // namespace assay
