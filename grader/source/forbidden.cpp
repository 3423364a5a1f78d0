#include "source/forbidden.hpp"

#include <tuple>

#include "source/definitions.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using UseKind = LibraryUse::Kind;

constexpr const char* everyHeader = "bits/stdc++.h";

// The ban may be of a class or a package that holds it.
bool isWithin(const std::string& name, const std::string& ban, const char* separator) {
    return name == ban || name.starts_with(ban + separator);
}

bool bansHeader(const std::string& ban, const LibraryUse& use) {
    const bool isPackaged = ban.starts_with(rowOf(Language::Java).libraryPrefix);
    if (use.kind == UseKind::Class)
        return isPackaged ? isWithin(use.name, ban, ".") : use.name.ends_with("." + ban);
    const bool isRoundabout =
        use.name.starts_with('/') || contains(use.name, "..") || contains(use.name, "c++/");
    return use.kind == UseKind::Include && !isPackaged &&
           (use.name == ban || use.name == everyHeader ||
            (isRoundabout && use.name.ends_with("/" + ban)));
}

bool bansFunction(const std::string& typed, const LibraryUse& use) {
    if (use.kind == UseKind::Include) return false;
    if (contains(use.name, ".")) {
        if (typed.starts_with(rowOf(Language::Java).libraryPrefix))
            return isWithin(use.name, replaceAll(typed, ".*", ""), ".");
        // A bare name could be any object's method.
        return (use.kind != UseKind::Method || contains(typed, ".")) &&
               ("." + use.name).ends_with("." + typed);
    }
    const std::string ban = replaceAll(replaceAll(typed, "ranges::", ""), "basic_", "");
    return isWithin(use.name, ban, "::") || isWithin("::" + use.name, ban, "::") ||
           isWithin(use.name, "std::" + replaceAll(ban, "__builtin_", ""), "::");
}

bool lineSpells(const Location& place, const std::string& word, const Project& project) {
    std::vector<Definition> macros;
    std::set<std::string> names;
    for (const ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Student) continue;
        append(macros, definitionsIn(file.text, file.path));
        if (file.path == place.file) names = namesIn(nthLine(file.text, place.line - 1));
    }
    std::erase_if(macros,
                  [](const Definition& one) { return one.kind != Definition::Kind::Macro; });
    return reachableFrom(names, macros).contains(word);
}

}  // namespace

std::string lastWordOf(const std::string& name) {
    const std::string plain = replaceAll(name, ".*", "");
    return plain.substr(plain.find_last_of(":.") + 1);
}

std::vector<Diagnostic> findForbidden(const LibraryUses& seen, const Project& project,
                                      const Strings& headers, const Strings& functions) {
    std::vector<LibraryUse> uses = seen.uses;
    std::ranges::stable_sort(uses, {}, [](const LibraryUse& use) {
        return std::tie(use.location.file, use.location.line);
    });
    std::vector<Diagnostic> found;
    std::set<std::pair<std::string, std::string>> reported;
    const auto report = [&](const LibraryUse& use, const std::string& ban,
                            const std::string& what) {
        const std::string word = lastWordOf(ban);
        const bool isOwnDoing =
            use.kind == UseKind::Include ||
            (seen.words.contains(word) &&
             (!seen.implied.contains(word) || lineSpells(use.location, word, project)));
        if (isOwnDoing && reported.emplace(use.location.file, ban).second)
            found.push_back({use.location, what + " is not allowed here"});
    };
    for (const LibraryUse& use : uses) {
        for (const std::string& typed : headers) {
            const std::string ban =
                replaceAll(replaceAll(replaceAll(typed, "<", ""), ">", ""), ".*", "");
            if (!bansHeader(ban, use)) continue;
            const bool isIndirect = use.name == everyHeader && ban != everyHeader;
            report(use, ban,
                   use.kind == UseKind::Class ? ban
                   : isIndirect ? format("<{}> (which <{}> includes)", ban, everyHeader)
                                : format("<{}>", ban));
        }
        for (const std::string& ban : functions) {
            if (bansFunction(ban, use)) report(use, ban, ban);
        }
    }
    return found;
}

}  // namespace assay
