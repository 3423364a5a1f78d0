#include "source/text_eraser.hpp"

#include <algorithm>

namespace assay {

TextEraser::TextEraser(std::string text)
    : text_(std::move(text)),
      isCode_(text_.size()),
      isCondition_(text_.size()),
      isErased_(text_.size()) {
    const TokenizedSource source = tokenize(text_);
    for (const Token& token : source.code)
        std::fill_n(isCode_.begin() + token.position, token.text.size(), true);
    for (const std::vector<Token>& line : source.directives) {
        const std::string word = line.size() > 1 ? line[1].text : "";
        const bool isCondition =
            word.starts_with("if") || word.starts_with("el") || word == "endif";
        for (const Token& token : line) {
            std::fill_n(isCode_.begin() + token.position, token.text.size(), true);
            std::fill_n(isCondition_.begin() + token.position, token.text.size(), isCondition);
        }
    }
    // A backslash that continues a directive's line counts as code.
    for (std::size_t at = text_.find("\\\n"); at != std::string::npos;
         at = text_.find("\\\n", at + 1))
        isCode_[at] = true;
}

void TextEraser::erase(std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin) isErased_[begin] = !isCondition_[begin];
}

// The end of the last line of code before the position, as a comment on that line belongs to it.
std::size_t TextEraser::endOfCodeBefore(std::size_t position) const {
    std::size_t end = position;
    while (end > 0 && !isCode_[end - 1]) --end;
    return end == 0 ? 0 : std::min(text_.find('\n', end), position);
}

void TextEraser::eraseWithComments(const Definition& definition) {
    const Token& last = definition.tokens.back();
    std::size_t end = last.position + last.text.size();
    const std::size_t lineEnd = std::min(text_.find('\n', end), text_.size());
    const bool endsLine =
        std::none_of(isCode_.begin() + end, isCode_.begin() + lineEnd, [](bool is) { return is; });
    const std::string beside = text_.substr(end, lineEnd - end);
    if (endsLine && contains(beside, "/*") == contains(beside, "*/")) end = lineEnd;
    erase(endOfCodeBefore(definition.tokens[0].position), end);
}

void TextEraser::eraseComments() {
    for (std::size_t at = 0; at < text_.size(); ++at) {
        if (!isCode_[at] && text_[at] != ' ' && text_[at] != '\t') isErased_[at] = true;
    }
}

void TextEraser::keepCommentBefore(const Definition& definition) {
    const std::size_t end = definition.tokens[0].position;
    std::size_t begin = endOfCodeBefore(end);
    const std::string before = text_.substr(begin, end - begin);
    const std::size_t block = before.rfind("/*"), gap = before.rfind("\n\n");
    const bool isBlock =
        trim(before).ends_with("*/") && (gap == std::string::npos || gap < before.rfind("*/"));
    begin += isBlock && block != std::string::npos ? block : gap != std::string::npos ? gap : 0;
    std::fill(isErased_.begin() + begin, isErased_.begin() + end, false);
}

std::string TextEraser::blanked() const {
    std::string text = text_;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isErased_[at] && text[at] != '\n') text[at] = ' ';
    }
    return text;
}

std::string TextEraser::closedUp() const {
    const Strings before = linesOf(text_), after = linesOf(blanked());
    std::string text;
    for (std::size_t index = 0; index < after.size(); ++index) {
        const std::string line = after[index].substr(0, after[index].find_last_not_of(" \t") + 1);
        const bool isSpare = !trim(before[index]).empty() || text.empty() || text.ends_with("\n\n");
        if (!line.empty() || !isSpare) text += line + "\n";
    }
    return text;
}

}  // namespace assay
