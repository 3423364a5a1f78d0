#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

namespace fs = std::filesystem;

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;

std::string readFile(const fs::path& path);
std::optional<std::string> readIfPresent(const fs::path& path);
/// Reads a file that a person wrote, in any usual encoding. Faults are InputErrors.
std::string readUserText(const fs::path& path, std::size_t sizeLimit);
/// A warning if the file is read as anything but clean Unicode, as it may then mix encodings.
std::optional<std::string> encodingWarning(const fs::path& path);

/// Changes whenever the file does; empty if there is none.
std::string stampOfFile(const fs::path& path);

/// Writes in place, making the folders above.
void writeFile(const fs::path& path, std::string_view bytes);
/// A reader sees the old content or the new, never a part. An equal file is left untouched.
void writeAtomically(const fs::path& path, std::string_view bytes);
/// Deletes what a killed `writeAtomically` left under a folder that the caller has locked.
void removeUnfinishedWrites(const fs::path& folder);

/// Names a folder that may not be listed, which a recursive iterator's own error does not.
void refuseUnreadableFolder(const fs::directory_entry& entry);
/// The regular files under a folder, relative to it and sorted; none if it is missing.
std::vector<fs::path> filesUnder(const fs::path& folder);
/// What lies directly in a folder. An error, as when a process ends under /proc, only ends the
/// list.
std::vector<fs::path> entriesOf(const fs::path& folder);
/// Copies a file, making the folders above. The copy is writable even if the original is not.
void copyFile(const fs::path& from, const fs::path& to);
void copyFolder(const fs::path& from, const fs::path& to);
void linkOrCopy(const fs::path& from, const fs::path& to);
void makeExecutable(const fs::path& path);
bool isExecutable(const fs::path& path);
/// Whether `path` is `folder` or lies under it, after following links.
bool isWithin(const fs::path& path, const fs::path& folder);
/// Refuses a destination that already holds something.
void requireEmptyFolder(const fs::path& folder);

}  // namespace assay
