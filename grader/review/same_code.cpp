#include "review/same_code.hpp"

#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "util/hash.hpp"

namespace assay {
namespace {

// The lexer blanks comments and the insides of literals alike; the quotes tell them apart.
std::string bareCode(const std::string& text) {
    const std::string code = lexSource(text).code;
    std::string bare;
    bool isInLiteral = false, isAfterSpace = false;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char character = code[at];
        if (!isInLiteral && (character == ' ' || character == '\t' || character == '\n')) {
            isAfterSpace = true;
            continue;
        }
        if (isAfterSpace && !bare.empty() && isWordCharacter(bare.back()) &&
            isWordCharacter(character))
            bare += ' ';
        isAfterSpace = false;
        bare += text[at];
        const bool separatesDigits = !isInLiteral && at > 0 && isDigit(code[at - 1]);
        if (character == '"' || (character == '\'' && !separatesDigits)) isInLiteral = !isInLiteral;
    }
    return bare;
}

}  // namespace

std::string hashOfCode(const std::vector<SourceFile>& files) {
    Hasher hasher;
    for (const SourceFile& file : files)
        hasher.add(file.name).add(parseSourceName(baseName(file.name)) ? bareCode(file.text)
                                                                       : file.text);
    return hasher.hex().substr(0, 16);
}

}  // namespace assay
