#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;

TEST(Types, Floating) { expectEqual(student::mean({0.1, 0.2}), 0.15); }

TEST(Types, Structs) {
    expectEqual(student::regroup({{"a\n", Colour::Green, 3}, {"b", Colour::Red, std::nullopt}}),
                {{Colour::Red, {"b"}}, {Colour::Green, {"a\n"}}});
}

TEST(Types, Tuples) { expectEqual(student::turn({1, 'x'}, {true, false}), {'x', 1, true}); }

RC_GTEST_PROP(Types, Changed, ()) {
    auto values = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 9));
    auto sorted = values;
    std::sort(sorted.begin(), sorted.end());
    student::sortInPlace(values);
    expectEqual(values, sorted);
}

TEST(Types, Printed) {
    student::greet("you");
    expectEqual(printed(), "Hello, you\n");
}

TEST(Types, Throws) {
    expectThrows("std::invalid_argument", [] { student::mean({}); });
}

RC_GTEST_PROP(Types, RapidCheck, (int value)) { RC_ASSERT(student::twice(value) == 2LL * value); }

TEST(Types, GoogleTest) { EXPECT_EQ(8, student::twice(4)); }
