// expect-score: 2
// expect-fails: reduce, add, signs
// expect-call: Adding.UnlikeDenominators

#include "fraction.hpp"

#include <numeric>
#include <stdexcept>

Fraction::Fraction(int numerator, int denominator) {
    const int divisor = std::gcd(numerator, denominator);
    numerator_ = numerator / divisor;
    denominator_ = denominator / divisor;
}

int Fraction::numerator() const { return numerator_; }

int Fraction::denominator() const { return denominator_; }

Fraction Fraction::plus(const Fraction& other) const {
    return {numerator_ + other.numerator_, denominator_};
}
