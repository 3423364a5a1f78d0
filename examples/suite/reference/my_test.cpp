#include <gtest/gtest.h>

#include "fraction.hpp"

TEST(Mine, Zero) { EXPECT_THROW(Fraction(1, 0), std::domain_error); }

TEST(Mine, Sign) { EXPECT_EQ(Fraction(1, -2).denominator(), 2); }

TEST(Mine, Sum) { EXPECT_EQ(Fraction(1, 2).plus({1, 3}).numerator(), 5); }
