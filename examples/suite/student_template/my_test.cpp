#include <gtest/gtest.h>

#include "fraction.hpp"

TEST(Mine, AHalf) { EXPECT_EQ(Fraction(1, 2).numerator(), 1); }
