#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <set>

#include "util/lock.hpp"
#include "util/text.hpp"

namespace assay {

/// Built files and evidence, addressed by a hash of all that went into them. Any number of runs
/// may share it, and any of them may be killed. It is always safe to delete when none is running.
/// A damaged entry counts as absent.
class Cache {
public:
    Cache(const fs::path& folder, std::size_t byteLimit);
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;
    /// Drops what was used longest ago, if the cache is too large and nobody else is using it.
    ~Cache();

    static fs::path defaultFolder();

    const fs::path& folder() const { return folder_; }
    fs::path workFolder() const { return folder_ / "work"; }

    /// The folder for this kind and key, which `make` fills if it is not there yet.
    fs::path obtain(const std::string& kind, const Strings& key,
                    const std::function<void(const fs::path&)>& make);
    std::optional<fs::path> find(const std::string& kind, const Strings& key);
    /// Keeps other runs from making the same thing meanwhile.
    FileLock lock(const std::string& kind, const Strings& key) const;

    /// A note is an entry of one file.
    std::optional<std::string> readNote(const std::string& kind, const Strings& key) const;
    void writeNote(const std::string& kind, const Strings& key, std::string_view text);

private:
    fs::path entryPath(const std::string& kind, const Strings& key) const;
    /// Returns the size of what is left.
    std::size_t trim() const;

    fs::path folder_;
    std::size_t byteLimit_;
    std::optional<FileLock> inUse_;
    std::atomic<std::size_t> addedBytes_ = 0;
    std::mutex mutex_;
    std::set<fs::path> intact_;  ///< the folders whose seals this run has checked
};

}  // namespace assay
