#pragma once

#include <optional>

#include "util/descriptor.hpp"
#include "util/files.hpp"

namespace assay {

/// An advisory lock between threads and processes. The kernel drops it when its holder dies.
class FileLock {
public:
    static FileLock exclusive(const fs::path& file);
    static FileLock shared(const fs::path& file);
    static std::optional<FileLock> tryExclusive(const fs::path& file);

private:
    explicit FileLock(Descriptor file) : file_(std::move(file)) {}
    static std::optional<FileLock> acquire(const fs::path& file, int operation);

    Descriptor file_;
};

/// Removes what a confined program left, whatever its permissions. False if it could not.
bool removeTree(const fs::path& folder);

/// An empty numbered folder under `parent` that nobody else is using. Numbers are reused, so
/// whatever a killed run left behind is cleared by the next.
class FolderSlot {
public:
    explicit FolderSlot(const fs::path& parent);
    FolderSlot(const FolderSlot&) = delete;
    FolderSlot& operator=(const FolderSlot&) = delete;
    ~FolderSlot();

    const fs::path& path() const { return path_; }
    unsigned number() const { return number_; }

private:
    std::optional<FileLock> lock_;
    unsigned number_ = 0;
    fs::path path_;
};

}  // namespace assay
