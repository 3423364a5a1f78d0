#include "import/build_settings.hpp"

#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "suite/suite_files.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

void addStandard(const std::string& standard, Draft& draft) {
    for (const LanguageRow& row : languages()) {
        if (row.standards.empty() || row.toolkit != rowOf(draft.language).toolkit) continue;
        const Pattern known(row.standards);
        const auto isOfRow = [&](const std::string& one) {
            return static_cast<bool>(known.fullMatch(one));
        };
        if (isOfRow(standard) && std::ranges::none_of(draft.standards, isOfRow))
            draft.standards.push_back(standard);
    }
}

void readBuildFile(const std::string& text, Draft& draft) {
    static const Pattern option(R"(-std=([\w+]+)|(C|CXX)_STANDARD\s+(\d\d))");
    // Only those that every target gets. NDEBUG would switch the solution's assertions off.
    static const Pattern setting(
        R"(^(?:(?:C|CXX|CPP|LD)FLAGS|LDLIBS|LIBS)\s*[:+?]?=|^add_(?:compile_options|definitions)\b)");
    static const Pattern flag(R"([\s=(](-D\w+(?:=[\w.]+)?|-lm\b))");
    for (const std::string& whole : linesOf(text)) {
        const std::string line = whole.substr(0, whole.find('#'));
        if (const Match match = option.search(line)) {
            addStandard(match[1].empty() ? (match[2] == "C" ? "gnu" : "c++") + match[3] : match[1],
                        draft);
        }
        if (!setting.search(line)) continue;
        for (const Match& match : flag.searchAll(line)) {
            if (match[1] != "-DNDEBUG") addOnce(draft.flags, match[1]);
        }
    }
}

}  // namespace

void readBuildSettings(const Files& files, Draft& draft) {
    for (const auto& [path, text] : files) {
        if (isOfFramework(path) || isInBuildFolder(path)) continue;
        if (isOneOf(lowerCase(baseName(path)), {"makefile", "gnumakefile", "cmakelists.txt"}))
            readBuildFile(text, draft);
        if (languageOfFile(path) == nullptr) continue;
        for (const Include& include : includesOf(text)) {
            if (isOneOf(include.name, {"thread", "future", "execution", "pthread.h", "threads.h"}))
                draft.usesThreads = true;
        }
    }
}

}  // namespace assay::importing
