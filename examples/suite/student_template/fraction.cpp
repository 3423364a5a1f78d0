#include "fraction.hpp"

Fraction::Fraction(int numerator, int denominator) {}

int Fraction::numerator() const { return 0; }

int Fraction::denominator() const { return 0; }

Fraction Fraction::plus(const Fraction& other) const { return *this; }
