#include "import/case_files.hpp"

#include <utility>

#include "import/file_roles.hpp"
#include "intake/file_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// Paths that differ only in these words, and in their endings, belong to one case.
const Pattern& inputWord() {
    static const Pattern word(R"((?i)^(?:in|stdin|inputs?)$)");
    return word;
}

const Pattern& answerWord() {
    static const Pattern word(
        R"((?i)^(?:out|stdout|outputs?|ans|answers?|exp|expect|expected|correct)$)");
    return word;
}

enum class Side { Neither, Input, Answer };

struct SortedPath {
    Side side = Side::Neither;
    std::string key;
};

SortedPath sortPath(const std::string& path) {
    static const Pattern piece(R"([A-Z]?[a-z]+|[A-Z]+|\d+|[^\x00-\x7f]+)");
    SortedPath sorted;
    for (const Match& word : piece.searchAll(path)) {
        if (inputWord().fullMatch(word[0])) {
            sorted.side = Side::Input;
        } else if (answerWord().fullMatch(word[0])) {
            sorted.side = Side::Answer;
        } else if (lowerCase(word[0]) != "txt") {
            sorted.key += word[0] + " ";
        }
    }
    return sorted;
}

// Such as Makefile.in and config.h.in, which a build fills in.
bool isBuildTemplate(const fs::path& path) {
    return languageOfFile(path.stem().string()) != nullptr ||
           isOneOf(path.stem().extension().string(), {".cmake", ".pc"}) ||
           isOneOf(path.stem().string(), {"Makefile", "configure", "Doxyfile", "MANIFEST"});
}

bool isNamedIn(const Files& code, const std::string& path) {
    const Pattern quoted(format(R"(["'/]{}["'])", Pattern::literal(baseName(path))));
    return std::ranges::any_of(code, [&](const auto& file) {
        return (languageOfFile(file.first) != nullptr || file.first.ends_with(".py")) &&
               quoted.search(file.second);
    });
}

// Tests may work out the names of their inputs. They still name the folder, and the kind of file
// unless the folder is only for inputs.
bool isDataOf(const Files& tests, const std::string& input) {
    const std::string folder = baseName(folderOf(input));
    const Pattern quoted(format(R"(["'/]{}["'/])", Pattern::literal(folder)));
    const Pattern kind(Pattern::literal(fs::path(input).extension().string()) + R"(["'])");
    const auto reads = [&](const auto& test) {
        return quoted.search(test.second) &&
               (sortPath(folder).side == Side::Input || kind.search(test.second));
    };
    return isNamedIn(tests, input) || (!folder.empty() && std::ranges::any_of(tests, reads));
}

std::string caseNameOf(const fs::path& input) {
    fs::path name;
    for (const fs::path& folder : input.parent_path()) {
        if (!inputWord().fullMatch(folder.string())) name /= folder;
    }
    return name / input.stem();
}

// The folders that every case is in say nothing about any of them.
void dropCommonFolders(std::vector<FoundCase>& cases) {
    while (!cases.empty() && contains(cases[0].name, "/")) {
        const std::string top = cases[0].name.substr(0, cases[0].name.find('/') + 1);
        if (!std::ranges::all_of(cases, [&](const auto& one) { return one.name.starts_with(top); }))
            return;
        for (FoundCase& one : cases) one.name.erase(0, top.size());
    }
}

}  // namespace

std::vector<FoundCase> takeCases(Files& files, const Files& suite) {
    std::map<std::string, std::string> answers;
    Strings inputs;
    for (const auto& [path, bytes] : files) {
        if (isCode(path) || contains(path, ".files/") || contains(path, ".written/")) continue;
        const SortedPath sorted = sortPath(path);
        if (sorted.side == Side::Input) inputs.push_back(path);
        // Where a run has left its own output beside the answer, the answer comes first.
        if (sorted.side == Side::Answer) answers.try_emplace(sorted.key, path);
    }
    std::vector<FoundCase> cases;
    Strings names;
    for (const std::string& input : inputs) {
        const auto answer = answers.find(sortPath(input).key);
        const bool isOpened = isNamedIn(files, input);
        if (isDataOf(suite, input) ||
            (answer == answers.end() &&
             (!input.ends_with(".in") || isBuildTemplate(input) || isOpened)))
            continue;
        FoundCase found{caseNameOf(input), input};
        const auto take = [&](const std::string& path, const std::string& ending) {
            if (auto file = files.extract(path)) found.parts[ending] = std::move(file.mapped());
        };
        take(input, ".in");
        if (isOpened) found.parts[".files/" + baseName(input)] = found.parts[".in"];
        if (answer != answers.end())
            take(answer->second, isNamedIn(files, answer->second)
                                     ? ".written/" + baseName(answer->second)
                                     : ".ans");
        for (const char* ending : {".args", ".err", ".status"})
            take(fs::path(input).replace_extension(ending), ending);
        take(fs::path(input).replace_extension(".rc"), ".status");
        for (const char* ending : {".files/", ".written/"}) {
            const std::string folder = fs::path(input).replace_extension().string() + ending;
            for (auto file = files.lower_bound(folder);
                 file != files.end() && file->first.starts_with(folder); file = files.erase(file))
                found.parts[ending + file->first.substr(folder.size())] = file->second;
        }
        while (has(names, found.name)) found.name += '_';
        names.push_back(found.name);
        cases.push_back(std::move(found));
    }
    // Whatever else looks like one of their answers must not reach students as data.
    for (const FoundCase& found : cases) {
        const std::string key = sortPath(found.origin).key;
        std::erase_if(files, [&](const auto& file) {
            return !isCode(file.first) && sortPath(file.first).key == key;
        });
    }
    dropCommonFolders(cases);
    return cases;
}

std::vector<FoundCase> takeCommandLineCases(Files& files, Files& data) {
    std::vector<FoundCase> cases;
    for (const auto& [path, line] : files) {
        if (!path.ends_with(".run") || trim(line).empty()) continue;
        FoundCase found{fs::path(path).replace_extension(), path};
        for (const auto& [theirs, ours] : {std::pair(".run", ".run"),
                                           {".pre", ".pre"},
                                           {".ans", ".ans"},
                                           {".out", ".ans"},
                                           {".err", ".err"},
                                           {".rc", ".status"},
                                           {".status", ".status"}}) {
            if (files.contains(found.name + theirs))
                found.parts[ours] = files.at(found.name + theirs);
        }
        cases.push_back(std::move(found));
    }
    for (const FoundCase& found : cases) {
        const std::string folder = folderOf(found.origin);
        std::erase_if(files, [&](const auto& file) {
            const std::string& path = file.first;
            const bool isItsOwn = path.starts_with(found.name + ".");
            const bool isLoneInput = folderOf(path) == folder && path.ends_with(".in") &&
                                     !files.contains(fs::path(path).replace_extension(".out"));
            if (isCode(path) || (!isItsOwn && !isLoneInput)) return false;
            if (!isOneOf(fs::path(path).extension().string(),
                         {".run", ".pre", ".ans", ".out", ".err", ".rc", ".status"}))
                data.insert(file);
            return true;
        });
    }
    dropCommonFolders(cases);
    return cases;
}

}  // namespace assay::importing
