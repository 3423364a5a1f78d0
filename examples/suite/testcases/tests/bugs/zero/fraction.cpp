// hint: what must not be allowed?

#include "fraction.hpp"

#include <numeric>
#include <stdexcept>

Fraction::Fraction(int numerator, int denominator) {
    const int divisor = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    numerator_ = numerator / divisor;
    denominator_ = denominator / divisor;
}

int Fraction::numerator() const { return numerator_; }

int Fraction::denominator() const { return denominator_; }

Fraction Fraction::plus(const Fraction& other) const {
    return {numerator_ * other.denominator_ + other.numerator_ * denominator_,
            denominator_ * other.denominator_};
}
