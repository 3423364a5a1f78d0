#include "import/test_files.hpp"

#include <utility>

#include "import/file_roles.hpp"
#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "suite/suite_files.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// Directly, or through the suite's own headers.
Strings usersOfFramework(const Files& files) {
    Strings users, names;
    for (std::size_t known = -1; std::exchange(known, users.size()) != users.size();) {
        for (const auto& [path, text] : files) {
            if (languageOfFile(path) == nullptr || has(users, path)) continue;
            const auto leadsThere = [&](const Include& include) {
                return frameworkOfInclude(include.name) || has(names, baseName(include.name));
            };
            if (std::ranges::none_of(includesOf(text), leadsThere)) continue;
            users.push_back(path);
            names.push_back(baseName(path));
        }
    }
    return users;
}

// Such a file only has the framework define its main.
bool holdsOnlyDirectives(const std::string& text) {
    return std::ranges::all_of(linesOf(lexSource(text).code), [](const std::string& line) {
        return trim(line).empty() || trim(line).starts_with('#');
    });
}

}  // namespace

bool isTestProgram(const std::string& text, const Files& files) {
    if (definesMain(text)) return true;
    const auto makesMain = [names = namesIn(text)](const Definition& one) {
        if (one.kind != Definition::Kind::Macro) return one.name == "main" && one.body != 0;
        const auto name = std::ranges::find(one.tokens, "main", &Token::text);
        return names.contains(one.name) && one.at(name - one.tokens.begin() + 1) == "(";
    };
    return std::ranges::any_of(files, [&](const auto& file) {
        return isHeaderFile(file.first) && isIncludedBy(text, file.first) &&
               std::ranges::any_of(definitionsIn(file.second, ""), makesMain);
    });
}

FoundSuite takeSuite(Files& files) {
    FoundSuite suite;
    std::erase_if(files, [&](const auto& file) {
        const auto& [path, text] = file;
        if (!isOfFramework(path)) return false;
        // GoogleTest always comes from its package.
        if (isOfFramework(baseName(path)) && !baseName(path).starts_with('g'))
            suite.files[path] = text;
        return true;
    });
    const Strings users = usersOfFramework(files);
    const auto sourceCount =
        std::ranges::count_if(files, [](const auto& file) { return isSourceFile(file.first); });
    std::ranges::copy_if(files, std::inserter(suite.headers, suite.headers.end()),
                         [](const auto& file) { return isHeaderFile(file.first); });
    std::erase_if(files, [&](const auto& file) {
        const auto& [path, text] = file;
        if (languageOfFile(path) == nullptr) return false;
        const bool isInFolder = isInTestFolder(path);
        const bool isDriver = isNamedAsTest(path) && isTestProgram(text, suite.headers) &&
                              (sourceCount > 1 || !suite.headers.empty());
        if (!has(users, path) && (isDriver || usesTestFramework(text))) {
            suite.others.insert(file);
        } else if (has(users, path) || isInFolder) {
            if (isSourceFile(path) && holdsOnlyDirectives(text)) return true;
            suite.files[path] = text;
            if (isSourceFile(path) && !users.empty()) suite.sources.push_back(path);
        } else {
            return false;
        }
        return true;
    });
    // A home-made framework is no part of the task.
    static const Pattern helper(
        R"((?i)(?:^|[-_])(?:\w*unit|unity|acutest|greatest|asserts?)[-_.])");
    std::erase_if(files, [&](const auto& file) {
        const bool isHelper =
            !suite.others.empty() && languageOfFile(file.first) != nullptr &&
            (isNamedAsTest(file.first) ||
             (helper.search(baseName(file.first)) && contains(lowerCase(file.second), "assert")));
        if (isHelper) suite.others.insert(file);
        return isHelper;
    });
    return suite;
}

}  // namespace assay::importing
