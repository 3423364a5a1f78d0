#include <gtest/gtest.h>

#include "fraction.hpp"

TEST(Reducing, DividesOutCommonFactors) {
    const Fraction half(3, 6);
    EXPECT_EQ(half.numerator(), 1);
    EXPECT_EQ(half.denominator(), 2);
}

TEST(Reducing, RefusesAZeroDenominator) { EXPECT_THROW(Fraction(3, 0), std::domain_error); }

TEST(Adding, LikeDenominators) { EXPECT_EQ(Fraction(1, 5).plus({2, 5}).numerator(), 3); }

TEST(Adding, UnlikeDenominators) { EXPECT_EQ(Fraction(1, 4).plus({1, 6}).denominator(), 12); }

// Hidden by the rubric, so a kit's copy of this file does not have it.
TEST(Signs, MoveToTheNumerator) {
    EXPECT_EQ(Fraction(14, -21).numerator(), -2);
    EXPECT_EQ(Fraction(-14, -21).denominator(), 3);
}
