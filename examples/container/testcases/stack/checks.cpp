#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;

RC_GTEST_PROP(Stack, LastInFirstOut, (const std::vector<int>& values)) {
    expectEqual(student::popNumbers(values), {values.rbegin(), values.rend()});
}

RC_GTEST_PROP(Stack, Size, (const std::vector<int>& values)) {
    expectEqual(student::sizeAfter(values), values.size());
}

TEST(Stack, Empty) { EXPECT_THROW(student::popFromEmpty(), std::out_of_range); }

TEST(Stack, NoLeak) {
    student::popNumbers({1, 2, 3});
    expectNoLeak();
}
