#include "intake/file_names.hpp"

#include "util/files.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestPath = 1024;
constexpr std::size_t longestFileName = 120;

const Pattern& archiveExtension() {
    static const Pattern extension(R"((?i)\.(?:zip|tar|tgz|tar\.gz|tar\.bz2|tar\.xz|7z|rar|jar)$)");
    return extension;
}

// Gives both names a source's ending, so that renamed copies match as they do for sources.
NameFit fitOfDocument(std::string_view name, std::string_view wanted) {
    const fs::path given = lowerCase(name), asked = lowerCase(wanted);
    if (given.extension() != asked.extension()) return NameFit::None;
    const std::string ending = "." + languages().front().sourceEndings[0];
    return fitOf(given.stem().string() + ending, asked.stem().string() + ending) == NameFit::None
               ? NameFit::None
           : given == asked ? NameFit::Respelled
                            : NameFit::Mentioned;
}

}  // namespace

std::string cleanPath(std::string_view raw) {
    raw = raw.substr(raw.size() - std::min(raw.size(), longestPath));
    const std::string text = isValidUtf8(raw) ? std::string(raw) : decodeText(raw).text;
    Strings parts;
    for (const std::string& part : split(replaceAll(text, "\\", "/"), "/")) {
        if (!isOneOf(part, {"", ".", ".."})) parts.push_back(printableLine(part));
    }
    return join(parts, "/");
}

std::string baseName(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

std::string folderOf(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : std::string(path.substr(0, slash));
}

std::size_t sharedEnding(std::string_view left, std::string_view right) {
    const Strings one = split(lowerCase(folderOf(left)), "/");
    const Strings other = split(lowerCase(folderOf(right)), "/");
    if (one[0].empty() || other[0].empty()) return 0;
    return std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first -
           one.rbegin();
}

bool isClutter(std::string_view path) {
    static const Pattern clutter(
        R"((?i)(?:^|/)(?:\.[^/]*|__MACOSX|CMakeFiles|node_modules|Thumbs\.db|desktop\.ini)(?:/|$))");
    return static_cast<bool>(clutter.search(path));
}

bool isInBuildFolder(std::string_view path) {
    static const Pattern build(
        R"((?i)(?:^|/)(?:build|cmake-build[^/]*|out|bin|obj|target|debug|release|x64)/)");
    return static_cast<bool>(build.search(path));
}

bool isArchiveName(std::string_view path) {
    return static_cast<bool>(archiveExtension().search(path));
}

std::string withoutArchiveExtension(std::string_view name) {
    const Match extension = archiveExtension().search(name);
    return std::string(extension ? name.substr(0, extension.position) : name);
}

std::optional<SourceName> parseSourceName(std::string_view name) {
    static const std::string copyMark =
        R"((?:\s*\(\d+\)|[- ]\d+|[-_ ]+copy(?: ?\d+)?|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}))";
    static const Pattern pattern = [] {
        Strings endings, usual;
        for (const LanguageRow& row : languages()) {
            if (!row.sourceEndings.empty()) usual.push_back(row.sourceEndings[0]);
            for (const Strings& some : {row.sourceEndings, row.headerEndings}) {
                for (const std::string& ending : some) addOnce(endings, Pattern::literal(ending));
            }
        }
        return Pattern(R"((copy of )?(.+?)()" + copyMark + R"(*)\s*\.()" + join(endings, "|") +
                       R"()(?:\.(?:)" + join(usual, "|") + "))?(" + copyMark + R"(*)(?:\.txt)?)");
    }();
    const Match match = pattern.fullMatch(lowerCase(trim(name)));
    if (!match) return std::nullopt;
    const std::string ending = "." + match[4];
    return SourceName{match[2], languageOfFile(ending)->language, isHeaderFile(ending),
                      !(match[1] + match[3] + match[5]).empty()};
}

NameFit fitOf(std::string_view name, std::string_view wanted) {
    if (name == wanted) return NameFit::Exact;
    const auto given = parseSourceName(name);
    const auto asked = parseSourceName(wanted);
    if (!asked) return fitOfDocument(name, wanted);
    if (!given || given->isHeader != asked->isHeader || given->language != asked->language)
        return NameFit::None;
    // The name asked for may itself end like a copy, as in part-1.cpp and part-2.cpp.
    const std::string stem = lowerCase(wanted.substr(0, wanted.rfind('.')));
    if (asked->isCopy) {
        const bool same = static_cast<bool>(
            Pattern("^" + Pattern::literal(stem) + R"(\D)").search(lowerCase(name)));
        return same && given->stem == asked->stem ? NameFit::Respelled : NameFit::None;
    }
    const auto letters = [](const std::string& text) {
        return replaceAll(replaceAll(replaceAll(text, "_", ""), "-", ""), " ", "");
    };
    if (letters(given->stem) == letters(stem))
        return given->isCopy ? NameFit::Copy : NameFit::Respelled;
    static const Pattern accessory("test|demo|main|driver|helper|util");
    const std::size_t at = given->stem.find(stem);
    const auto continuesAt = [&](std::size_t index) {
        const char character = index < given->stem.size() ? given->stem[index] : ' ';
        return (character >= 'a' && character <= 'z') ||
               (isDigit(character) && isDigit(stem.back()));
    };
    const bool mentioned =
        at != std::string::npos && !continuesAt(at - 1) && !continuesAt(at + stem.size());
    return mentioned && !accessory.search(given->stem) ? NameFit::Mentioned : NameFit::None;
}

std::string safeFileName(std::string_view name) {
    std::string safe;
    for (const char character : shorten(printableLine(trim(name)), longestFileName)) {
        const bool inner = !safe.empty() && contains(" .-+@',()", {&character, 1});
        safe += isWordCharacter(character) || inner ? character : '_';
    }
    return safe.empty() ? "_" : safe;
}

}  // namespace assay
