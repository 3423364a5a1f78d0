#include "import/stubs.hpp"

#include <algorithm>

#include "source/declarations.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr const char* reminder = "/* TODO */";

// `rest` is what stands between the head and the body.
std::string statementFor(const Declaration& function, const std::string& rest,
                         const LanguageRow& language) {
    // A `noexcept` function may not throw, nor may one that has to give a constant.
    static const Pattern cannotThrow(R"(\b(?:constexpr|consteval|noexcept)\b)");
    static const Pattern constructor(
        R"((?:template ?<.*?> ?)*(?:(?:constexpr|consteval|explicit|inline) )*(?:\w+(?:<.*>)?::)*\w+ ?)");
    static const Pattern trailing(R"(->([^:]|::)*)");
    std::string unwritten =
        replaceAll(language.stubStatement, "{}", replaceAll(function.name, "\"", ""));
    if (function.name.starts_with('~') || function.name == "main") return reminder;
    if (!cannotThrow.search(function.text + rest)) return unwritten;
    const std::string before = function.text.substr(0, function.text.find('('));
    const Match last = trailing.search(rest);
    const std::string result = last ? last[0] + " " : before.substr(0, before.find("operator"));
    if (constructor.fullMatch(before) || (contains(result, "void ") && !contains(result, "*")))
        return reminder;
    return contains(result, "&") ? unwritten : std::string("return {}; ") + reminder;
}

std::string indentOfLine(const std::string& source, std::size_t position) {
    const std::size_t start = source.rfind('\n', position) + 1;
    return source.substr(start, source.find_first_not_of(" \t", start) - start);
}

// After the first include, or else after a header's guard.
void addInclude(std::string& source, const std::string& line) {
    static const Pattern opening(
        R"(^(?:\s*#\s*pragma once.*\n|\s*#\s*ifndef.*\n\s*#\s*define.*\n)?(?:\s*#\s*include.*\n)*)");
    if (line.empty() || contains(source, line)) return;
    source.insert(opening.search(lexSource(source).code)[0].size(), line + "\n");
}

}  // namespace

std::string stubOf(const std::string& source, const LanguageRow& language, PrivateParts parts) {
    std::string stub;
    std::size_t copied = 0;
    for (const Declaration& function : declarationsIn(source)) {
        if (!function.hasBody) continue;
        const std::string between =
            source.substr(function.headEnd, function.bodyStart - function.headEnd);
        static const Pattern initialisers(R"((?:^|[^:]):[^:])");
        const Match list =
            parts == PrivateParts::Dropped ? initialisers.search(lexSource(between).code) : Match();
        const std::string rest =
            list ? between.substr(0, between.find(':', list.position)) : between;
        const std::string indent = indentOfLine(source, function.start);
        stub += source.substr(copied, function.headEnd - copied);
        stub += format("{}{{\n{}    {}\n{}}}", trim(rest).empty() && list ? " " : rest, indent,
                       statementFor(function, rest, language), indent);
        copied = std::min(function.end + 1, source.size());
    }
    stub += source.substr(copied);
    if (contains(stub, "is not written yet")) addInclude(stub, language.stubInclude);
    return stub;
}

bool definesFunctions(const std::string& source) {
    return std::ranges::any_of(declarationsIn(source), &Declaration::hasBody);
}

}  // namespace assay::importing
