#include "build/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "util/hash.hpp"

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
        // Listing a large cache takes a while, so results alone prompt it at most once an hour.
        const auto age = fs::file_time_type::clock::now() - fs::last_write_time(folder_ / "lock");
        if (!grew_ && age < std::chrono::hours(1)) return;
        if (const auto alone = FileLock::tryExclusive(folder_ / "lock")) trim();
    } catch (const std::exception&) {
        // The work is done, and a later run will trim.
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
    return folder_ / "store" / (kind + "-" + Hasher().add(key).hex().substr(0, 40));
}

std::optional<fs::path> Cache::find(const std::string& kind, const Strings& key) const {
    fs::path entry = entryPath(kind, key);
    return markUsed(entry) ? std::optional(entry) : std::nullopt;
}

fs::path Cache::obtain(const std::string& kind, const Strings& key,
                       const std::function<void(const fs::path&)>& make) {
    fs::path entry = entryPath(kind, key);
    if (markUsed(entry)) return entry;
    const FileLock lock = FileLock::exclusive(folder_ / "locks" / entry.filename());
    if (markUsed(entry)) return entry;
    const FolderSlot draft(workFolder());
    make(draft.path());
    fs::create_directories(entry.parent_path());
    fs::rename(draft.path(), entry);
    grew_ = true;
    return entry;
}

std::optional<std::string> Cache::readNote(const Strings& key) const {
    const auto entry = find("note", key);
    return entry ? readIfPresent(*entry) : std::nullopt;
}

void Cache::writeNote(const Strings& key, std::string_view text) {
    writeAtomically(entryPath("note", key), text);
}

void Cache::trim() const {
    markUsed(folder_ / "lock");
    fs::remove_all(folder_ / "locks");
    fs::remove_all(workFolder());
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const auto& entry : fs::directory_iterator(folder_ / "store")) {
        entries.emplace_back(entry.last_write_time(), entry.path());
    }
    std::sort(entries.rbegin(), entries.rend());
    std::size_t bytes = 0;
    for (const auto& [used, path] : entries) {
        bytes += sizeOf(path);
        if (bytes <= byteLimit_) continue;
        // Renamed first, so that a kill cannot leave half an entry in the store.
        fs::rename(path, workFolder());
        fs::remove_all(workFolder());
    }
}

}  // namespace assay
