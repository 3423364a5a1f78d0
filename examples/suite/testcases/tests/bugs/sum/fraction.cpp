// hint: add fractions with different denominators

#include "fraction.hpp"

#include <numeric>
#include <stdexcept>

Fraction::Fraction(int numerator, int denominator) {
    if (denominator == 0) throw std::domain_error("the denominator is zero");
    const int divisor = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    numerator_ = numerator / divisor;
    denominator_ = denominator / divisor;
}

int Fraction::numerator() const { return numerator_; }

int Fraction::denominator() const { return denominator_; }

Fraction Fraction::plus(const Fraction& other) const {
    return {numerator_ + other.numerator_, denominator_};
}
