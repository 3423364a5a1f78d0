#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;
using List = student::IntList;

TEST(List, Operations) { expectLikeReference<List>({.without = {"copy"}, .throwing = false}); }
TEST(List, Copying) { expectLikeReference<List>({.throwing = false}); }
TEST(List, PopWhenEmpty) { EXPECT_THROW(List().popFront(), std::out_of_range); }

RC_GTEST_PROP(List, Leaks, ()) {
    expectLikeReference<List>({.throwing = false});
    expectNoLeak();
}

TEST(List, Growth) {
    measureGrowth(1024, [](int n) {
        for (List list; n > 0; --n) list.pushBack(1);
    });
}
