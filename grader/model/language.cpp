#include "model/language.hpp"

#include <map>

#include "util/lists.hpp"

namespace assay {
namespace {

constexpr const char* nativeEvasion =
    R"(\b(?:_*no_sanitize\w*|_*no_instrument_function_*|_*no_address_safety_analysis_*|)"
    R"(_*disable_sanitizer_instrumentation_*|__sanitizer_\w+|__cyg_profile\w+|__[au]b?san_\w+|)"
    R"(__real_\w+|__wrap_\w+|assay(?:Begin|End|Send|Initialisers|Counts|OutOfSteps|CountSlowly|Require|Lacks|Reject|TooDeep|_bound)\w*|)"
    R"(asm|__asm|__asm__|dlsym|dlopen)\b)";

std::string endingOf(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return dot == std::string_view::npos ? "" : std::string(path.substr(dot + 1));
}

}  // namespace

const std::vector<LanguageRow>& languages() {
    static const std::vector<LanguageRow> table = {
        {.language = Language::Cpp,
         .name = "cpp",
         .title = "C++",
         .sourceEndings = {"cpp", "cc", "cxx", "c++"},
         .headerEndings = {"hpp", "hh", "hxx", "h", "inl", "inc", "ipp", "tpp"},
         .fileKey = "file",
         .standards = R"((?:c|gnu)\+\+(?:98|03|11|14|17|20|23|2b))",
         .binding = "binding.hpp",
         .toolkit = "cpp",
         .references = References::ByInclude,
         .countEvasion = nativeEvasion,
         .stubStatement = R"(throw std::logic_error("{} is not written yet");)",
         .stubInclude = "#include <stdexcept>",
         .dialect = {.chooser = "assayVariant",
                     .chooserDeclaration = R"(extern "C" int assayVariant(int); )",
                     .hasReferences = true,
                     .widerTypes = {{"int", "long long"}, {"float", "double"}, {"int", "double"}},
                     .usualOpening = "using namespace std;"}},
        {.language = Language::Java,
         .name = "java",
         .title = "Java",
         .sourceEndings = {"java"},
         .fileKey = "java",
         .folder = "java",
         .binding = "Adapter.java",
         .toolkit = "java",
         .references = References::ByClassName,
         .libraryPrefix = "java.",
         .countEvasion =
             R"(\b(?:assay\s*\.\s*\w+|Unsafe|(?:extends|new)\s+[\w.]*ClassLoader|Class\s*\.\s*forName|loadClass|define\w*Class|loadLibrary|native)\b)",
         .launcher = "java ",
         .stubStatement = R"(throw new UnsupportedOperationException("{} is not written yet");)",
         .dialect = {.chooser = "AssayVariant@.at",
                     .chooserDeclaration =
                         "\nclass AssayVariant@ { static int at(int site) { return 0; } }\n",
                     .declaresBeforeUse = false,
                     .checksFlow = true,
                     .deadEnd = "throw null;",
                     .widerTypes = {{"int", "long"}, {"float", "double"}, {"int", "double"}},
                     .usualOpening = "import java.util.*;"}},
        {.language = Language::C,
         .name = "c",
         .title = "C",
         .sourceEndings = {"c"},
         .headerEndings = {"h", "inc"},
         .standards = R"((?:c|gnu)(?:89|90|99|11|17|18|2x|23))",
         .binding = "binding.hpp",
         .toolkit = "cpp",
         .references = References::ByInclude,
         .countEvasion = nativeEvasion,
         .stubStatement = R"(assert(!"{} is not written yet");)",
         .stubInclude = "#include <assert.h>",
         .dialect = {.chooser = "assayVariant",
                     // A header is read as C++ too, within `extern "C"`.
                     .chooserDeclaration = "int assayVariant(int); ",
                     .widerTypes = {{"int", "long long"}, {"float", "double"}, {"int", "double"}}}},
        {.language = Language::Other,
         .name = "other",
         .title = "another language",
         .binding = "binding.hpp",
         .toolkit = "shell",
         .references = References::ByImport}};
    return table;
}

const LanguageRow& rowOf(Language language) {
    return *findBy(languages(), &LanguageRow::language, language);
}

Strings namesOf(Language /*tag*/) {
    Strings names;
    for (const LanguageRow& row : languages()) names.push_back(row.name);
    return names;
}

const LanguageRow* languageOfFile(std::string_view path) {
    const std::string ending = endingOf(path);
    for (const LanguageRow& row : languages()) {
        if (has(row.sourceEndings, ending) || has(row.headerEndings, ending)) return &row;
    }
    return nullptr;
}

std::string interpreterOf(std::string_view path) {
    static const std::map<std::string, std::string> byEnding = {
        {"py", "python3"}, {"sh", "bash"}, {"rb", "ruby"}, {"js", "node"},
        {"pl", "perl"},    {"lua", "lua"}, {"php", "php"}, {"R", "Rscript"}};
    const auto found = byEnding.find(endingOf(path));
    return found == byEnding.end() ? "" : found->second;
}

bool isHeaderFile(std::string_view path) {
    const LanguageRow* row = languageOfFile(path);
    return row != nullptr && has(row->headerEndings, endingOf(path));
}

}  // namespace assay
