#include "util/rational.hpp"

#include <limits>
#include <utility>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace assay {
namespace {

constexpr std::int64_t decimalScale = 10'000;

std::optional<std::int64_t> shortNumber(std::string_view digits) {
    return isDigits(digits) && digits.size() <= 9 ? parseInteger(digits) : std::nullopt;
}

}  // namespace

Rational::Rational(std::int64_t numerator, std::int64_t denominator) : numerator_(numerator) {
    if (denominator != 1) *this = reduced(numerator, denominator);
}

Rational Rational::reduced(Wide numerator, Wide denominator) {
    if (denominator <= 0) throw GraderError("a fraction needs a positive denominator");
    Wide divisor = numerator < 0 ? -numerator : numerator;
    for (Wide rest = denominator; rest != 0;) divisor = std::exchange(rest, divisor % rest);
    numerator /= divisor;
    denominator /= divisor;
    constexpr Wide largest = std::numeric_limits<std::int64_t>::max();
    if (numerator > largest || -numerator > largest || denominator > largest) {
        throw InputError("the points are too finely divided to add exactly; use simpler fractions");
    }
    Rational result(static_cast<std::int64_t>(numerator));
    result.denominator_ = static_cast<std::int64_t>(denominator);
    return result;
}

std::optional<Rational> Rational::parse(std::string_view text) {
    const std::int64_t sign = text.starts_with('-') ? -1 : 1;
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    if (const Strings parts = split(text, "/"); parts.size() == 2) {
        const auto top = shortNumber(trim(parts[0]));
        const auto bottom = shortNumber(trim(parts[1]));
        if (!top || !bottom || *bottom == 0) return std::nullopt;
        return Rational(sign * *top, *bottom);
    }
    const Strings parts = split(text, ".");
    if (parts.size() > 2 || text.empty() || text == ".") return std::nullopt;
    const std::string decimals = parts.size() == 2 ? parts[1] : "";
    const auto whole = parts[0].empty() ? 0 : shortNumber(parts[0]);
    const auto fraction = decimals.empty() ? 0 : shortNumber(decimals);
    if (!whole || !fraction) return std::nullopt;
    std::int64_t scale = 1;
    for (std::size_t digit = 0; digit < decimals.size(); ++digit) scale *= 10;
    return Rational(sign * (*whole * scale + *fraction), scale);
}

std::string Rational::decimal() const {
    const Wide scaled = Wide{numerator_} * decimalScale / denominator_;
    const Wide size = scaled < 0 ? -scaled : scaled;
    std::string text =
        format("{}{}.{:04}", scaled < 0 ? "-" : "", static_cast<std::int64_t>(size / decimalScale),
               static_cast<int>(size % decimalScale));
    while (text.back() == '0') text.pop_back();
    if (text.back() == '.') text.pop_back();
    return text;
}

std::string Rational::exact() const {
    return decimalScale % denominator_ == 0 ? decimal() : format("{}/{}", numerator_, denominator_);
}

double Rational::toDouble() const {
    return static_cast<double>(numerator_) / static_cast<double>(denominator_);
}

Rational Rational::operator+(const Rational& other) const {
    return reduced(Wide{numerator_} * other.denominator_ + Wide{other.numerator_} * denominator_,
                   Wide{denominator_} * other.denominator_);
}

Rational Rational::operator-(const Rational& other) const { return *this + other * -1; }

Rational Rational::operator*(const Rational& other) const {
    return reduced(Wide{numerator_} * other.numerator_, Wide{denominator_} * other.denominator_);
}

Rational Rational::operator/(const Rational& other) const {
    return *this * reduced(other.denominator_, other.numerator_);
}

std::strong_ordering Rational::operator<=>(const Rational& other) const {
    return Wide{numerator_} * other.denominator_ <=> Wide{other.numerator_} * denominator_;
}

}  // namespace assay
