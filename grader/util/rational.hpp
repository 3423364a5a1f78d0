#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

/// An exact fraction, so that three thirds are one.
class Rational {
public:
    Rational() = default;
    Rational(std::int64_t numerator, std::int64_t denominator = 1);

    /// Reads "2", "-0.25", ".5" or "1/3", with at most nine digits in each part.
    static std::optional<Rational> parse(std::string_view text);

    /// Up to four decimals, cut rather than rounded, so that nothing rounds up to full marks.
    std::string decimal() const;
    /// The decimal where that loses nothing, else the fraction.
    std::string exact() const;
    double toDouble() const;

    Rational operator+(const Rational& other) const;
    Rational operator-(const Rational& other) const;
    Rational operator*(const Rational& other) const;
    /// The divisor must be positive.
    Rational operator/(const Rational& other) const;
    Rational& operator+=(const Rational& other) { return *this = *this + other; }
    bool operator==(const Rational&) const = default;
    std::strong_ordering operator<=>(const Rational& other) const;

private:
    __extension__ using Wide = __int128;
    static Rational reduced(Wide numerator, Wide denominator);

    std::int64_t numerator_ = 0;
    std::int64_t denominator_ = 1;
};

}  // namespace assay
