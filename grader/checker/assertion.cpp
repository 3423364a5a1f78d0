#include "checker/assertion.hpp"

#include "util/format.hpp"
#include "util/text.hpp"

namespace assay {

Assertion parseAssertion(const std::string& text) {
    const Strings lines = linesOf(text);
    if (text.starts_with("Expected equality")) {
        Strings sides;
        for (std::size_t index = 1; index < lines.size() && lines[index].starts_with("  ");
             ++index) {
            const std::string value = between(lines[index], "    Which is: ", "\n");
            if (!value.empty() && !sides.empty()) sides.pop_back();
            sides.push_back(value.empty() ? trim(lines[index]) : value);
        }
        sides.resize(2);
        return {format("{} is not equal to {}", sides[0], sides[1]), sides[0], sides[1]};
    }
    const std::string expansion = trim(between(text, "Expands to:\n", "\n\n"));
    if (expansion.empty()) {
        const bool located = lines.size() > 1 && (lines[0].ends_with(':') || lines[0] == "Failed");
        return {trim(located ? text.substr(lines[0].size()) : text), "", ""};
    }
    Strings sides = split(expansion, " == ");
    if (sides.size() != 2) sides = {"", ""};
    return {format("{} failed, with {}", nthLine(text, 1), expansion), sides[0], sides[1]};
}

}  // namespace assay
