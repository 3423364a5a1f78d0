#include "source/type_names.hpp"

#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

std::string withoutDefaultArguments(std::string text) {
    static const Pattern argument(
        R"(, std::(?:allocator|char_traits|less|hash|equal_to|default_delete)<)");
    while (const Match match = argument.search(text)) {
        std::size_t end = match.position + match[0].size();
        for (int depth = 1; end < text.size() && depth > 0; ++end)
            depth += text[end] == '<' ? 1 : text[end] == '>' ? -1 : 0;
        text.erase(match.position, end - match.position);
    }
    return text;
}

}  // namespace

std::string withUsualTypeNames(std::string text) {
    for (const char* noise : {"__cxx11::", "[abi:cxx11]"}) text = replaceAll(text, noise, "");
    text = replaceAll(withoutDefaultArguments(text), " >", ">");
    for (const char* type : {"string", "string_view", "ostream", "istream"})
        text = replaceAll(text, format("basic_{}<char>", type), type);
    return text;
}

}  // namespace assay
