#include "source/inspect.hpp"

#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

Location locate(const SourceFile& file, std::size_t position) {
    return {file.path, lineAt(file.text, position)};
}

bool declares(const Answer& answer, const std::string& name) {
    const Pattern declaration(R"((\w+)[\s>*&\]\[]+(?:\w+::)?)" + Pattern::literal(name) +
                              R"(\s*[(=;,)])");
    for (const SourceFile& file : answer.files) {
        for (const Match& match : declaration.searchAll(lexSource(file.text).code)) {
            const bool isStatement = isOneOf(match[1], {"return", "else", "do", "throw", "case"});
            if (!isStatement && !contains(match[0], "std::")) return true;
        }
    }
    return false;
}

// `std::sort` is also called as plain `sort` and as `std::ranges::sort`, but `list.sort` is
// another.
std::optional<std::size_t> findUse(const Answer& answer, const std::string& code,
                                   const std::string& function) {
    const std::size_t separator = function.find_last_of(":.");
    const std::string name =
        separator == std::string::npos ? function : function.substr(separator + 1);
    const bool isJavaName = separator != std::string::npos && function[separator] == '.';
    const Pattern use(R"((?:(\w*)\s*(::|\.|->)\s*)?\b)" + Pattern::literal(name) +
                      R"(\b(\s*[(<])?)");
    std::optional<bool> ownName;
    for (const Match& match : use.searchAll(code)) {
        if (match[2].empty()) {
            if (!ownName) ownName = declares(answer, name);
            if (!*ownName && !match[3].empty()) return match.position;
        } else if (isJavaName ? ("." + function).ends_with("." + match[1] + "." + name)
                              : match[2] == "::" && isOneOf(match[1], {"std", "ranges"})) {
            return match.position;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Diagnostic> findForbidden(const Answer& answer, const Strings& headers,
                                      const Strings& functions) {
    std::vector<Diagnostic> found;
    if (headers.empty() && functions.empty()) return found;
    for (const SourceFile& file : answer.files) {
        const std::string code = lexSource(file.text).code;
        for (const std::string& typed : headers) {
            const std::string header = replaceAll(replaceAll(typed, "<", ""), ">", "");
            for (const Include& include : includesOf(file.text)) {
                if (include.name != header && include.name != "bits/stdc++.h") continue;
                const std::string through =
                    include.name == header ? "" : " (which <bits/stdc++.h> includes)";
                found.push_back({locate(file, include.position),
                                 format("<{}>{} is not allowed here", header, through)});
            }
            if (answer.language != Language::Java || !header.starts_with("java.")) continue;
            const std::string type = header.substr(header.rfind('.') + 1);
            const Match use = Pattern(R"(\b)" + Pattern::literal(type) + R"(\b)").search(code);
            if (use && !Pattern(R"(\bclass\s+)" + Pattern::literal(type) + R"(\b)").search(code)) {
                found.push_back({locate(file, use.position), header + " is not allowed here"});
            }
        }
        for (const std::string& function : functions) {
            if (const auto position = findUse(answer, code, function)) {
                found.push_back({locate(file, *position), function + " is not allowed here"});
            }
        }
    }
    return found;
}

std::optional<Diagnostic> findCountEvasion(const Answer& answer) {
    static const Pattern inCpp(
        R"(\b(?:_*no_sanitize\w*|_*no_instrument_function_*|_*no_address_safety_analysis_*|)"
        R"(_*disable_sanitizer_instrumentation_*|__sanitizer_\w+|__cyg_profile\w+|__[au]b?san_\w+|)"
        R"(__real_\w+|__wrap_\w+|assay(?:Begin|End|Send|Initialisers|_bound)\w*|asm|__asm|__asm__|dlsym|dlopen)\b)");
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

std::optional<Location> findLoopVariable(const Answer& answer, const Strings& names) {
    static const Pattern loop(R"(\bfor\s*\(\s*(?:[\w:<>]+[\s&]+)*(\w+)\s*[=:{])");
    for (const SourceFile& file : answer.files) {
        for (const Match& match : loop.searchAll(lexSource(file.text).code)) {
            if (has(names, match[1])) return locate(file, match.position);
        }
    }
    return std::nullopt;
}

}  // namespace assay
