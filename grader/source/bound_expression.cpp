#include "source/bound_expression.hpp"

#include <algorithm>

#include "model/result.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t longestExpression = 120;
constexpr double exponential = 1000;  // so large that dividing by a power leaves it so

Strings tokensOf(std::string_view expression) {
    std::string text = lowerCase(expression);
    const std::initializer_list<std::pair<const char*, const char*>> spellings = {
        {"**", "^"},        {"²", "^2"},     {"³", "^3"},          {"⁴", "^4"},
        {"⁵", "^5"},        {"ⁿ", "^n"},     {"ˆ", "^"},           {"₂", ""},
        {"_2", ""},         {"×", "*"},      {"·", "*"},           {"⋅", "*"},
        {"∗", "*"},         {"\\cdot", "*"}, {"\\times", "*"},     {"\\,", " "},
        {"\\", ""},         {"$", ""},       {"{", "("},           {"}", ")"},
        {"<sup>", "^("},    {"</sup>", ")"}, {"\u00a0", " "},      {"-squared", "^2"},
        {"squared", "^2"},  {"cubed", "^3"}, {"quadratic", "n^2"}, {"cubic", "n^3"},
        {"quartic", "n^4"}, {"linear", "n"}, {"constant", "1"},    {"exponential", "2^n"}};
    for (const auto& [from, to] : spellings) text = replaceAll(text, from, to);
    static const Pattern token(
        R"(log2?|lg|ln|sqrt|rows?|col(?:umn)?s?|width|height|size|\d+(?:\.\d+)?|\S)");
    Strings tokens;
    for (const Match& match : token.searchAll(text)) tokens.push_back(match[0]);
    return tokens;
}

class Parser {
public:
    explicit Parser(Strings tokens) : tokens_(std::move(tokens)) {}

    std::optional<double> parse() {
        const double degree = sum().degree;
        if (failed_ || next_ != tokens_.size()) return std::nullopt;
        return std::clamp<double>(degree, 0, exponentialDegree);
    }

private:
    struct Term {
        double degree = 0;
        double constant = 1;  ///< its value, when the degree is 0
    };

    std::string peek() const { return next_ < tokens_.size() ? tokens_[next_] : ""; }
    bool take(std::initializer_list<std::string_view> choices) {
        const bool found = isOneOf(peek(), choices);
        if (found) ++next_;
        return found;
    }

    Term sum() {
        Term total = product();
        while (take({"+", "-"})) total.degree = std::max(total.degree, product().degree);
        return total;
    }

    Term product() {
        Term total = power();
        while (!failed_ && !isOneOf(peek(), {"", "+", "-", ")"})) {
            const double sign = take({"/"}) ? -1 : 1;
            take({"*", "x", "."});
            total.degree += sign * power().degree;
        }
        return total;
    }

    Term power() {
        if (take({"log", "log2", "lg", "ln"})) {
            if (take({"^"})) atom();
            power();
            return {};
        }
        if (take({"sqrt"})) return {power().degree / 2};
        const Term base = atom();
        if (take({"!"})) return {exponential};
        // "n2" is what is left of a superscript after pasting.
        if (!take({"^"}) && !(base.degree > 0 && isDigits(peek()))) return base;
        const Term exponent = atom();
        return {exponent.degree > 0 ? exponential : base.degree * exponent.constant};
    }

    Term atom() {
        if (take({"("})) {
            const Term inner = sum();
            failed_ = failed_ || !take({")"});
            return inner;
        }
        if (take({"n", "m", "r", "c", "w", "h", "row", "rows", "col", "cols", "column", "columns",
                  "width", "height", "size"})) {
            return {1};
        }
        const auto number = Rational::parse(peek());
        failed_ = failed_ || !number;
        next_ += number ? 1 : 0;
        return {0, number.value_or(1).toDouble()};
    }

    Strings tokens_;
    std::size_t next_ = 0;
    bool failed_ = false;
};

}  // namespace

std::optional<double> degreeOfExpression(std::string_view expression) {
    if (expression.size() > longestExpression) return std::nullopt;
    return Parser(tokensOf(expression)).parse();
}

}  // namespace assay
