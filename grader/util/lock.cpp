#include "util/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "util/error.hpp"

namespace assay {
namespace {

// A program can leave folders that their owner may not enter.
void reopenFolders(const fs::path& folder) {
    std::error_code ignored;
    fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        if (fs::is_directory(entry.symlink_status(ignored))) reopenFolders(entry.path());
    }
}

}  // namespace

bool removeTree(const fs::path& folder) {
    std::error_code error;
    fs::remove_all(folder, error);
    if (error) {
        reopenFolders(folder);
        fs::remove_all(folder, error);
    }
    return !error;
}

std::optional<FileLock> FileLock::acquire(const fs::path& file, int operation) {
    fs::create_directories(file.parent_path());
    Descriptor descriptor(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (!descriptor) throwSystemError("write " + file.string());
    if (::flock(descriptor.get(), operation) == 0) return FileLock(std::move(descriptor));
    if (errno != EWOULDBLOCK) throwSystemError("lock " + file.string());
    return std::nullopt;
}

FileLock FileLock::exclusive(const fs::path& file) { return acquire(file, LOCK_EX).value(); }

FileLock FileLock::shared(const fs::path& file) { return acquire(file, LOCK_SH).value(); }

std::optional<FileLock> FileLock::tryExclusive(const fs::path& file) {
    return acquire(file, LOCK_EX | LOCK_NB);
}

FolderSlot::FolderSlot(const fs::path& parent) {
    for (;; ++number_) {
        path_ = parent / std::to_string(number_);
        lock_ = FileLock::tryExclusive(path_.string() + ".lock");
        if (lock_ && removeTree(path_)) break;
    }
    fs::create_directory(path_);
}

FolderSlot::~FolderSlot() { removeTree(path_); }

}  // namespace assay
