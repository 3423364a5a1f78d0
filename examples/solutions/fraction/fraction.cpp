#include "fraction.hpp"

#include <numeric>
#include <stdexcept>

Fraction::Fraction(int top, int bottom) : top_{top}, bottom_{bottom} {
    if (bottom == 0) throw std::invalid_argument("the denominator is 0");
    const int common = bottom < 0 ? -std::gcd(top, bottom) : std::gcd(top, bottom);
    top_ /= common;
    bottom_ /= common;
}

Fraction Fraction::operator+(const Fraction& other) const {
    return {top_ * other.bottom_ + other.top_ * bottom_, bottom_ * other.bottom_};
}

Fraction Fraction::operator*(int factor) const { return {top_ * factor, bottom_}; }

bool Fraction::operator<(const Fraction& other) const {
    return top_ * other.bottom_ < other.top_ * bottom_;
}

std::ostream& operator<<(std::ostream& out, const Fraction& fraction) {
    out << fraction.top_;
    if (fraction.bottom_ != 1) out << '/' << fraction.bottom_;
    return out;
}

Fraction larger(const Fraction& left, const Fraction& right) { return left < right ? right : left; }
