#include "toolchain/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "toolchain/seal.hpp"
#include "util/hash.hpp"
#include "util/text.hpp"

namespace assay {
namespace {

bool markUsed(const fs::path& path) { return ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0; }

std::size_t sizeOf(const fs::path& entry) {
    if (!fs::is_directory(entry)) return fs::file_size(entry);
    std::size_t bytes = 0;
    for (const fs::path& file : filesUnder(entry)) bytes += fs::file_size(entry / file);
    return bytes;
}

}  // namespace

// A subfolder of its own, so that trimming cannot touch anything else in a folder that the user
// named.
Cache::Cache(const fs::path& folder, std::size_t byteLimit)
    : folder_(fs::absolute(folder).lexically_normal() / "v1"), byteLimit_(byteLimit) {
    if (fs::create_directories(folder_)) fs::permissions(folder_, fs::perms::owner_all);
    inUse_ = FileLock::shared(folder_ / "lock");
}

Cache::~Cache() {
    try {
        inUse_.reset();
        // Listing a large cache takes a while, so its size is kept in a tally. Notes are too small
        // for that, and are counted once an hour.
        const bool isDue =
            fs::file_time_type::clock::now() - fs::last_write_time(folder_ / "lock") >=
            std::chrono::hours(1);
        if (!isDue && addedBytes_ == 0) return;
        const auto alone = FileLock::tryExclusive(folder_ / "lock");
        if (!alone) return;
        const fs::path tally = folder_ / "size";
        const std::size_t bytes =
            addedBytes_ + parseInteger(readIfPresent(tally).value_or("")).value_or(byteLimit_);
        writeFile(tally, std::to_string(isDue || bytes > byteLimit_ ? trim() : bytes));
    } catch (const std::exception&) {
        // A failure to trim spoils nothing, and a later run will try again.
    }
}

fs::path Cache::defaultFolder() {
    const char* xdg = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (xdg != nullptr && xdg[0] == '/') return fs::path(xdg) / "assay";
    if (home != nullptr && ::access(home, W_OK) == 0) return fs::path(home) / ".cache/assay";
    return fs::current_path() / ".assay-cache";
}

fs::path Cache::entryPath(const std::string& kind, const Strings& key) const {
    // The salt keeps apart the unsealed entries of Assay 1.0, which may share the folder.
    return folder_ / "store" / (kind + "-" + Hasher().add("sealed").add(key).hex().substr(0, 40));
}

std::optional<fs::path> Cache::find(const std::string& kind, const Strings& key) {
    fs::path entry = entryPath(kind, key);
    if (!markUsed(entry)) return std::nullopt;
    if (const std::lock_guard guard(mutex_); intact_.contains(entry)) return entry;
    if (!isFolderIntact(entry)) return std::nullopt;
    const std::lock_guard guard(mutex_);
    intact_.insert(entry);
    return entry;
}

FileLock Cache::lock(const std::string& kind, const Strings& key) const {
    return FileLock::exclusive(folder_ / "locks" / entryPath(kind, key).filename());
}

fs::path Cache::obtain(const std::string& kind, const Strings& key,
                       const std::function<void(const fs::path&)>& make) {
    if (auto found = find(kind, key)) return *found;
    const FileLock making = lock(kind, key);
    if (auto found = find(kind, key)) return *found;
    fs::path entry = entryPath(kind, key);
    const FolderSlot draft(workFolder());
    make(draft.path());
    sealFolder(draft.path(), entry.filename());
    fs::create_directories(entry.parent_path());
    fs::remove_all(entry);
    fs::rename(draft.path(), entry);
    addedBytes_ += sizeOf(entry);
    return entry;
}

std::optional<std::string> Cache::readNote(const std::string& kind, const Strings& key) const {
    const fs::path entry = entryPath(kind, key);
    return markUsed(entry) ? unsealText(readIfPresent(entry).value_or(""), entry.filename())
                           : std::nullopt;
}

void Cache::writeNote(const std::string& kind, const Strings& key, std::string_view text) {
    const fs::path entry = entryPath(kind, key);
    if (fs::is_directory(entry)) fs::remove_all(entry);
    writeAtomically(entry, sealText(text, entry.filename()));
}

std::size_t Cache::trim() const {
    markUsed(folder_ / "lock");
    fs::remove_all(folder_ / "locks");
    fs::remove_all(workFolder());
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const auto& entry : fs::directory_iterator(folder_ / "store")) {
        entries.emplace_back(entry.last_write_time(), entry.path());
    }
    std::sort(entries.rbegin(), entries.rend());
    // A little room spares the next runs a listing.
    const std::size_t most = byteLimit_ - byteLimit_ / 50;
    std::size_t bytes = 0, kept = 0;
    for (const auto& [used, path] : entries) {
        bytes += sizeOf(path);
        if (bytes <= most) {
            kept = bytes;
            continue;
        }
        // Renamed first, so that a kill cannot leave half an entry in the store.
        fs::rename(path, workFolder());
        fs::remove_all(workFolder());
    }
    return kept;
}

}  // namespace assay
