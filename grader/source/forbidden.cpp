#include "source/forbidden.hpp"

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
            const std::string& prefix = rowOf(answer.language).libraryPrefix;
            if (prefix.empty() || !header.starts_with(prefix)) continue;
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

}  // namespace assay
