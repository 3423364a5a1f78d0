#include "intake/renamed_files.hpp"

#include <algorithm>

#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "source/lexer.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

bool cameTogether(const SubmittedSource& one, const SubmittedSource& other) {
    return one.attempt == other.attempt && one.upload == other.upload;
}

// As a file manager names a copy: "Main - Copy.java", "Main copy.java", "Copy of Main.java".
std::string withoutCopyMark(const std::string& path) {
    static const Pattern marked(R"((?i)(.*/)?(?:copy of )*(\w+)(?:[- ]+copy(?: \d+)?)*(\.java))");
    const Match match = marked.fullMatch(path);
    return match ? match[1] + match[2] + match[3] : path;
}

}  // namespace

Strings pathsBeforeRenaming(const std::string& path) {
    static const Pattern marked(
        R"((.*?[^/ ])(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+| ?\(\d+\))(\.\w+))");
    Strings paths = {path};
    if ((languageOfFile(path) == nullptr && !isScriptName(path)) ||
        std::ranges::any_of(split(path, "/"), isArchiveName))
        return paths;
    while (const Match match = marked.fullMatch(paths.back())) paths.push_back(match[1] + match[2]);
    return paths;
}

RenamedFiles::RenamedFiles(const Submission& submission, const Deliverable& deliverable)
    : deliverable_(deliverable) {
    std::set<std::string> marked;
    for (const SubmittedSource& source : submission.sources) {
        const Strings paths = pathsBeforeRenaming(source.path);
        namesakes_[paths.back()].push_back(&source);
        if (paths.size() > 1) marked.insert(paths.back());
    }
    if (marked.empty() || rowOf(deliverable.language).references != References::ByInclude) return;
    for (const SubmittedSource& source : submission.sources) {
        for (const Include& include : includesOf(source.text))
            included_.insert(lowerCase(baseName(include.name)));
    }
    for (const std::string& plain : marked) {
        if (namesakes_[plain].size() == 1 || !isSourceFile(plain)) continue;
        for (const SubmittedSource* source : namesakes_[plain])
            definitions_[source] = externalDefinitionsIn(source->text);
    }
}

std::string RenamedFiles::originalPath(const SubmittedSource& source) const {
    const Strings paths = pathsBeforeRenaming(source.path);
    // A class or a module cannot have such a mark in its name.
    const References references = rowOf(deliverable_.language).references;
    if (references == References::ByClassName) return withoutCopyMark(paths.back());
    if (references != References::ByInclude) return paths.back();
    for (const std::string& path : paths) {
        if (included_.contains(lowerCase(baseName(path)))) return path;
    }
    std::string original = source.path;
    for (const SubmittedSource* other : namesakes_.at(paths.back())) {
        if (cameTogether(source, *other) || sharedDefinitions(source, *other) == 0) continue;
        if (std::pair(other->path.size(), other->path) < std::pair(original.size(), original))
            original = other->path;
    }
    for (const std::string& path : pathsBeforeRenaming(original)) {
        const auto listsIt = [&](const std::string& glob) {
            return matchesGlob(baseName(glob), baseName(path));
        };
        if (std::ranges::any_of(deliverable_.files, listsIt)) return path;
    }
    return original;
}

bool RenamedFiles::surelyReplaces(const SubmittedSource& newer,
                                  const SubmittedSource& older) const {
    const auto defined = definitions_.find(&older);
    return newer.attempt > older.attempt &&
           (defined == definitions_.end() ||
            2 * sharedDefinitions(newer, older) >= defined->second.size());
}

bool RenamedFiles::mayReplace(const SubmittedSource& newer, const SubmittedSource& older) const {
    if (newer.attempt <= older.attempt || !definitions_.contains(&newer)) return false;
    const std::vector<const SubmittedSource*>& namesakes =
        namesakes_.at(pathsBeforeRenaming(newer.path).back());
    const auto isReplacedByIt = [&](const SubmittedSource* other) {
        return other->attempt < newer.attempt && originalPath(*other) == originalPath(newer);
    };
    return has(namesakes, &older) && std::ranges::none_of(namesakes, isReplacedByIt);
}

std::size_t RenamedFiles::sharedDefinitions(const SubmittedSource& one,
                                            const SubmittedSource& other) const {
    if (!definitions_.contains(&one) || !definitions_.contains(&other)) return 0;
    return std::ranges::count_if(definitions_.at(&one), [&](const std::string& name) {
        return definitions_.at(&other).contains(name);
    });
}

}  // namespace assay
