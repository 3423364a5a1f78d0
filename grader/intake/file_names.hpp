#pragma once

#include <optional>

#include "model/answer.hpp"

namespace assay {

/// A path from an archive as UTF-8 with forward slashes, and without `.`, `..` or a root.
std::string cleanPath(std::string_view raw);

std::string baseName(std::string_view path);
/// Everything before the last slash; empty if there is none.
std::string folderOf(std::string_view path);

/// How many of the folders just above two files have the same names.
std::size_t sharedEnding(std::string_view left, std::string_view right);

/// Files that no student means to hand in: `.git`, `__MACOSX`, `.DS_Store` and the like.
bool isClutter(std::string_view path);
bool isInBuildFolder(std::string_view path);
bool isArchiveName(std::string_view path);
/// The name without `.zip`, `.tar.gz` and so on.
std::string withoutArchiveExtension(std::string_view name);

/// A source file's name with the usual damage undone: `Sum (1).CPP.txt` is `sum`, in C++.
struct SourceName {
    std::string stem;  ///< lower case, without the marks of a copy
    Language language{};
    bool isHeader = false;
    bool isCopy = false;
};

std::optional<SourceName> parseSourceName(std::string_view name);

/// How well a file's name fits the one asked for, best first.
enum class NameFit { Exact, Respelled, Copy, Mentioned, None };
NameFit fitOf(std::string_view name, std::string_view wanted);

/// A name made safe for a file, keeping letters of any script.
std::string safeFileName(std::string_view name);

}  // namespace assay
