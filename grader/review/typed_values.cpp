#include "review/typed_values.hpp"

#include <algorithm>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {

Rational typedNumber(const std::string& typed) {
    // Small enough to add up exactly. "1,000" could be two numbers, so it is none.
    static const Pattern number(
        R"([-+]?(?:\d{0,5}(?:\.\d{0,4}|,\d{1,2})?|\d{1,5}/(?:[1-9]|1[0-2])))");
    const std::string plain = trim(replaceAll(replaceAll(typed, "−", "-"), "\u00a0", " "));
    const auto value =
        number.fullMatch(plain) ? Rational::parse(replaceAll(plain, ",", ".")) : std::nullopt;
    if (!value)
        throw InputError(format("'{}' is not a number of points; type one such as 2, 0.25 or 1/3",
                                shorten(typed, 40)));
    return *value;
}

Rational typedPoints(const std::string& typed, const CriterionRule& criterion) {
    const Rational points = typedNumber(typed);
    if (points < 0 || points > criterion.points)
        throw InputError(format("{} takes 0 to {} points; give more or less as an adjustment",
                                criterion.id, criterion.points.exact()));
    return points;
}

Rational typedDeduction(const std::string& typed, const CriterionRule& criterion) {
    const Rational number = typedNumber(typed);
    const Rational points = std::max(number, Rational(0) - number);
    if (points > criterion.points)
        throw InputError(format("{} is worth only {}; take off that much at most", criterion.id,
                                criterion.points.exact()));
    return points;
}

std::int64_t typedCount(const std::string& typed, std::int64_t least, std::int64_t most) {
    const auto count = parseInteger(trim(typed));
    if (!count || *count < least || *count > most)
        throw InputError(format("'{}' will not do; type a whole number from {} to {}",
                                shorten(typed, 40), least, most));
    return *count;
}

std::string typedTime(const std::string& typed) {
    const auto time = parseTimestamp(trim(typed));
    if (!time)
        throw InputError(format("'{}' is not a date and time; type it like 2026-12-05 23:59",
                                shorten(typed, 40)));
    return asWritten(*time);
}

std::string typedText(const std::string& typed) {
    constexpr std::size_t longest = 4000;
    if (typed.size() > longest)
        throw InputError(format("that is longer than {} bytes; shorten it", longest));
    return printable(trim(replaceAll(typed, "\r\n", "\n")));
}

}  // namespace assay
