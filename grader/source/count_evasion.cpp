#include "source/count_evasion.hpp"

#include "source/lexer.hpp"
#include "util/pattern.hpp"

namespace assay {

std::optional<Diagnostic> findCountEvasion(const Answer& answer) {
    const Pattern evasion(rowOf(answer.language).countEvasion);
    for (const SourceFile& file : answer.files) {
        // A name can be split by a line continuation or by pasting, so join those first.
        Strings pieces = split(lexSource(replaceAll(file.text, "\\\n", "")).code, "##");
        for (std::string& piece : pieces) piece = pieces.size() > 1 ? trim(piece) : piece;
        const std::string code = join(pieces, "");
        if (const Match match = evasion.search(code)) {
            return Diagnostic{{file.path, lineAt(code, match.position)}, match[0]};
        }
    }
    return std::nullopt;
}

}  // namespace assay
