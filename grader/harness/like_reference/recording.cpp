#include "harness/like_reference/recording.hpp"

#include <cmath>
#include <set>

#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay::sequences {
namespace {

/// Encloses a floating-point number. Description.java knows it too.
constexpr std::string_view inexactMark = "\1";

bool isCloseTo(const std::string& expected, const std::string& actual) {
    char* end = nullptr;
    const double wanted = std::strtod(expected.c_str(), nullptr);
    const double got = std::strtod(actual.c_str(), &end);
    const double tolerance = expected.ends_with('f') ? 1e-4 : 1e-6;
    return end != actual.c_str() &&
           std::abs(wanted - got) <= tolerance * std::max(1.0, std::abs(wanted));
}

Pattern quotedTextOr(const std::string& other) {
    return Pattern(R"("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|)" + other);
}

std::multiset<std::string> valuesIn(const std::string& text, const Pattern& value) {
    std::multiset<std::string> values;
    for (const Match& match : value.searchAll(replaceAll(text, inexactMark, "")))
        values.insert(match[0]);
    return values;
}

}  // namespace

bool isSameResult(std::string_view expected, std::string_view actual) {
    if (expected == actual) return true;
    const Strings wanted = split(expected, inexactMark), got = split(actual, inexactMark);
    if (wanted.size() != got.size()) return false;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (wanted[at] != got[at] && (at % 2 == 0 || !isCloseTo(wanted[at], got[at]))) return false;
    }
    return true;
}

bool hasSameElements(const std::string& expected, const std::string& actual) {
    static const Pattern element = quotedTextOr(R"([^\s,\[\]{}]+)");
    return valuesIn(expected, element) == valuesIn(actual, element);
}

bool onlyRearranges(const Step& step) {
    static const Pattern literal = quotedTextOr(R"(-?\b\d+(?:\.\d+)?)");
    return valuesIn(step.result, literal) == valuesIn(step.statement, literal);
}

std::string shownResult(const std::string& result) {
    constexpr std::size_t longestResult = 400;
    return shorten(printableLine(replaceAll(result, inexactMark, "")), longestResult);
}

std::string textOf(const Sequence& sequence) {
    Strings lines;
    for (const Step& step : sequence) lines.push_back(step.statement);
    return join(lines, "\n");
}

}  // namespace assay::sequences
