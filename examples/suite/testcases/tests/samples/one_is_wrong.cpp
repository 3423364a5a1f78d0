// expect-score: 1
// expect-text: does not count: Mine.Wrong

#include <gtest/gtest.h>

#include "fraction.hpp"

TEST(Mine, Sign) { EXPECT_EQ(Fraction(1, -2).denominator(), 2); }

TEST(Mine, Wrong) { EXPECT_EQ(Fraction(1, 2).plus({1, 3}).numerator(), 2); }
