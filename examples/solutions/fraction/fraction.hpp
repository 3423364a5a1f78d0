#pragma once

#include <ostream>

class Fraction {
public:
    Fraction(int top, int bottom);

    Fraction operator+(const Fraction& other) const;
    Fraction operator*(int factor) const;
    bool operator<(const Fraction& other) const;
    friend std::ostream& operator<<(std::ostream& out, const Fraction& fraction);

private:
    int top_;
    int bottom_;
};

Fraction larger(const Fraction& left, const Fraction& right);
