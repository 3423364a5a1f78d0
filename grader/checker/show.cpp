#include "assay/show.hpp"

#include <algorithm>
#include <cmath>

#include "util/format.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace assay::detail {

std::string inBraces(Strings parts, Order order) {
    if (order == Order::Sorted) std::ranges::sort(parts);
    return "{" + join(parts, ", ") + "}";
}

std::string showFloating(double value) {
    if (std::isnan(value)) return "NAN";
    if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
    const std::string text = format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string showText(std::string_view text, char quote) {
    const bool readable = printable(text) == text;
    std::string literal(1, quote);
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (character == quote || character == '\\') {
            literal += {'\\', character};
        } else if (character == '\n' || character == '\t') {
            literal += character == '\n' ? "\\n" : "\\t";
        } else if (byte < ' ' || (byte > '~' && !readable)) {
            literal += format("\\{:03o}", byte);
        } else {
            literal += character;
        }
    }
    literal += quote;
    // A plain literal would end at its first zero byte.
    const bool hasZero = quote == '"' && text.find('\0') != std::string_view::npos;
    return hasZero ? format("std::string({}, {})", literal, text.size()) : literal;
}

std::string argumentIn(std::string_view prettyFunction) {
    std::string_view name = prettyFunction.substr(prettyFunction.find(" = ") + 3);
    name = name.substr(0, std::min(name.find(';'), name.size() - 1));
    return replaceAll(replaceAll(replaceAll(name, "__cxx11::", ""), "basic_string<char>", "string"),
                      " >", ">");
}

}  // namespace assay::detail
