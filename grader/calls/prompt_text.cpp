#include "calls/prompt_text.hpp"

#include <algorithm>

#include "util/pattern.hpp"

namespace assay::prompt_text {

bool hasLetter(std::string_view text) {
    return std::ranges::any_of(text,
                               [](char one) { return isWordCharacter(one) && !isDigit(one); });
}

bool isRequest(std::string_view text) {
    static const Pattern request(R"((?i)^(?:enter|please|press)\b)");
    return static_cast<bool>(request.search(text));
}

bool endsAsPrompt(std::string_view text) { return contains(":?>", text.substr(text.size() - 1)); }

bool isMarkedAsPrompt(std::string_view text) {
    static const Pattern asks(R"((?i)\b(?:enter|please|input|type|give)\b)");
    return endsAsPrompt(text) || asks.search(text);
}

std::string_view textOf(const Prompt& prompt, std::string_view output) {
    return output.substr(prompt.begin, prompt.end - prompt.begin);
}

std::string wordingOf(std::string_view text) {
    std::string wording(text);
    std::erase_if(wording, isDigit);
    return wording;
}

void skipBlanks(Prompt& prompt, std::string_view output) {
    prompt.begin = std::min(output.find_first_not_of(blanks, prompt.begin), prompt.end);
}

Strings textsOf(const std::vector<Prompt>& prompts, std::string_view output) {
    Strings texts;
    for (const Prompt& prompt : prompts) texts.emplace_back(textOf(prompt, output));
    return texts;
}

}  // namespace assay::prompt_text
