// Visible checks. Students get these, compiled, so they may not call the reference.

#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;

TEST(Largest, Examples) {
    expectEqual(student::largest({7}), 7);
    expectEqual(student::largest({3, 9, 4}), 9);
}

// Half of the lists are short, as a long one is hardly ever all negative.
RC_GTEST_PROP(Largest, Random, ()) {
    const auto lists = rc::gen::nonEmpty<std::vector<int>>();
    const auto values = *rc::gen::oneOf(lists, rc::gen::resize(5, lists));
    expectEqual(student::largest(values), *std::max_element(values.begin(), values.end()));
}

TEST(Largest, Empty) {
    expectThrows("std::invalid_argument", [] { student::largest({}); });
}
