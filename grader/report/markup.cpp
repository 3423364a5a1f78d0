#include "report/markup.hpp"

#include "util/format.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace assay {

std::string escaped(std::string_view text) {
    std::string markup;
    for (const char character : printable(text)) {
        if (character == '&') {
            markup += "&amp;";
        } else if (character == '<') {
            markup += "&lt;";
        } else if (character == '>') {
            markup += "&gt;";
        } else if (character == '"' || character == '\'') {
            markup += character == '"' ? "&quot;" : "&#39;";
        } else {
            markup += character;
        }
    }
    return markup;
}

std::string urlSegment(std::string_view name) {
    std::string url;
    for (const char character : name) {
        const auto byte = static_cast<unsigned char>(character);
        const bool plain =
            byte < 0x80 && (isWordCharacter(character) || character == '-' || character == '.');
        url += plain ? std::string(1, character) : format("%{:02X}", byte);
    }
    return url;
}

}  // namespace assay
