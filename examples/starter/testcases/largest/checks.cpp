// Visible checks. Students get these, compiled, so they may not call the reference.

#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;

TEST(Largest, Examples) {
    expectEqual(student::largest({7}), 7);
    expectEqual(student::largest({3, 9, 4}), 9);
}

RC_GTEST_PROP(Largest, Random, (const std::vector<int>& values)) {
    RC_PRE(!values.empty());
    expectEqual(student::largest(values), *std::max_element(values.begin(), values.end()));
}

TEST(Largest, Empty) {
    expectThrows("std::invalid_argument", [] { student::largest({}); });
}
