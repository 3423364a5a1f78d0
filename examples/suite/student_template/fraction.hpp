#pragma once

class Fraction {
public:
    Fraction(int numerator, int denominator);
    int numerator() const;
    int denominator() const;
    Fraction plus(const Fraction& other) const;
};
