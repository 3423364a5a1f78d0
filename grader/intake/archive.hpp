#pragma once

#include <functional>
#include <memory>

#include "util/files.hpp"

struct archive;

namespace assay {

/// What may still be unpacked. One allowance is shared by an archive and those inside it.
struct ArchiveAllowance {
    std::size_t entryLimit;
    std::size_t byteLimit;
    std::size_t entries = 0;
    std::size_t bytes = 0;

    /// Throws InputError past a limit.
    void spend(std::size_t moreEntries, std::size_t moreBytes);
};

/// Reads a zip, tar (plain, gzip, bzip2 or xz), 7z or RAR entry by entry. Nothing is ever written
/// under an entry's own name. A damaged or oversized archive is an InputError.
class ArchiveReader {
public:
    ArchiveReader(const fs::path& file, ArchiveAllowance& allowance);
    /// The bytes must outlive the reader.
    ArchiveReader(std::string_view bytes, ArchiveAllowance& allowance);

    struct Entry {
        std::string path;        ///< see cleanPath
        bool isRegular = false;  ///< false for a link or a device
        std::size_t size = 0;
    };

    /// The next entry that is not a folder.
    std::optional<Entry> next();
    /// Passes the current entry's content to `consume`, piece by piece.
    void read(const std::function<void(std::string_view)>& consume);

private:
    explicit ArchiveReader(ArchiveAllowance& allowance);
    [[noreturn]] void refuse() const;

    std::unique_ptr<archive, int (*)(archive*)> archive_;
    ArchiveAllowance& allowance_;
    std::size_t declaredLeft_ = 0;
};

struct PackedFile {
    std::string path;
    std::string bytes;
    bool executable = false;
};

/// Whether `pack` can write the kind of archive that this name ends like.
bool canPackAs(std::string_view name);
/// An archive of the kind that `name` ends like. The same files give the same bytes.
std::string pack(std::string_view name, const std::vector<PackedFile>& files);

/// A zip of everything under a folder, keeping which files are executable.
std::string zipFolder(const fs::path& folder);

}  // namespace assay
