#include "source/count_evasion.hpp"

#include "source/lexer.hpp"
#include "util/pattern.hpp"

namespace assay {

std::optional<Diagnostic> findCountEvasion(const Answer& answer) {
    static const Pattern inCpp(
        R"(\b(?:_*no_sanitize\w*|_*no_instrument_function_*|_*no_address_safety_analysis_*|)"
        R"(_*disable_sanitizer_instrumentation_*|__sanitizer_\w+|__cyg_profile\w+|__[au]b?san_\w+|)"
        R"(__real_\w+|__wrap_\w+|assay(?:Begin|End|Send|Initialisers|Counts|OutOfSteps|CountSlowly|Require|Lacks|Reject|TooDeep|_bound)\w*|)"
        R"(asm|__asm|__asm__|dlsym|dlopen)\b)");
    static const Pattern inJava(
        R"(\b(?:assay\s*\.\s*\w+|Unsafe|(?:extends|new)\s+[\w.]*ClassLoader|Class\s*\.\s*forName|loadClass|define\w*Class|loadLibrary|native)\b)");
    for (const SourceFile& file : answer.files) {
        // A name can be split by a line continuation or by pasting, so join those first.
        Strings pieces = split(lexSource(replaceAll(file.text, "\\\n", "")).code, "##");
        for (std::string& piece : pieces) piece = pieces.size() > 1 ? trim(piece) : piece;
        const std::string code = join(pieces, "");
        if (const Match match = (answer.language == Language::Cpp ? inCpp : inJava).search(code)) {
            return Diagnostic{{file.path, lineAt(code, match.position)}, match[0]};
        }
    }
    return std::nullopt;
}

}  // namespace assay
