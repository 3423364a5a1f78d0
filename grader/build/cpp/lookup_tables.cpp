#include "build/cpp/lookup_tables.hpp"

#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// Each kind takes over a second to build, the first time that anyone uses it.
constexpr std::size_t mostTables = 2;

std::string withoutSpacing(std::string_view code) {
    std::string tight;
    for (const char letter : code) {
        if (!contains(" \t\r\n", std::string_view(&letter, 1))) tight += letter;
    }
    return replaceAll(tight, "std::", "");
}

std::string spelledOut(std::string type) {
    type = replaceAll(type, "longlong", "long long");
    return "std::" + replaceAll(replaceAll(type, "pair", "std::pair"), "tuple", "std::tuple");
}

}  // namespace

std::vector<LookupTable> lookupTablesOf(const Answer& answer, const Strings& included) {
    static const Pattern ownComparison(
        R"(\b(?:less|equal_to)\b|\bhash\s*<|operator\s*<[^<]|namespace\s+std\s*\{)");
    static const Pattern table(
        "unordered_(?:set<(?:int|longlong)>|map<(?:int|longlong),(?:int|longlong|bool)>)|"
        "set<(?:int|longlong|pair<int,int>)>|"
        "map<(?:int|longlong|pair<int,int>|tuple<int,int,int>),(?:int|longlong|bool)>");
    std::vector<LookupTable> tables;
    for (const SourceFile& file : answer.files) {
        const std::string code = lexSource(file.text).code;
        if (ownComparison.search(code)) return {};
        for (const Match& match : table.searchAll(withoutSpacing(code))) {
            const std::string header = split(match[0], "<")[0];
            const bool available = has(included, header) || has(included, "bits/stdc++.h");
            if (available && tables.size() < mostTables)
                addOnce(tables, LookupTable{header, spelledOut(match[0])});
        }
    }
    return tables;
}

std::string declareAsPrebuilt(const std::vector<LookupTable>& tables) {
    std::string text;
    for (const LookupTable& table : tables)
        text += format("#include <{}>\nextern template class {};\n", table.header, table.type);
    return text;
}

}  // namespace assay
