#pragma once

#include <optional>
#include <string>
#include <string_view>

/// The working folder of the student's calls. Paths are relative to it, and have no "..".
/// The name is one that no assignment has for a global of its own, as `files` might be.
namespace assay::working_folder {

/// What a file holds now; nothing if there is no such regular file. One of more than 64 MiB fails
/// the check.
std::optional<std::string> read(const std::string& path);

/// Puts a file there for the calls that follow, making the folders above it.
void write(const std::string& path, std::string_view content);

}  // namespace assay::working_folder
