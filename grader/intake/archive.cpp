#include "intake/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>

#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {

void ArchiveAllowance::spend(std::size_t moreEntries, std::size_t moreBytes) {
    entries += moreEntries;
    bytes += std::min(moreBytes, byteLimit + 1);
    if (entries > entryLimit) {
        throw InputError(
            format("holds more than the limit of {} files; pack only the sources", entryLimit));
    }
    if (bytes > byteLimit) {
        throw InputError(format("unpacks to more than the limit of {} MiB; pack only the sources",
                                byteLimit / mebibyte));
    }
}

ArchiveReader::ArchiveReader(ArchiveAllowance& allowance)
    : archive_(::archive_read_new(), ::archive_read_free), allowance_(allowance) {
    // Only these, so that libarchive never starts a helper program on a student's bytes.
    for (const auto support :
         {::archive_read_support_format_zip, ::archive_read_support_format_tar,
          ::archive_read_support_format_7zip, ::archive_read_support_filter_gzip,
          ::archive_read_support_filter_bzip2, ::archive_read_support_filter_xz}) {
        support(archive_.get());
    }
}

ArchiveReader::ArchiveReader(const fs::path& file, ArchiveAllowance& allowance)
    : ArchiveReader(allowance) {
    if (::archive_read_open_filename(archive_.get(), file.c_str(), 64 * kibibyte) != ARCHIVE_OK)
        refuse();
}

ArchiveReader::ArchiveReader(std::string_view bytes, ArchiveAllowance& allowance)
    : ArchiveReader(allowance) {
    if (::archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
        refuse();
}

void ArchiveReader::refuse() const {
    const char* reason = ::archive_error_string(archive_.get());
    throw InputError(format("cannot be unpacked ({}); make a new zip, without a password",
                            reason != nullptr ? trim(reason) : "it is damaged"));
}

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
    for (archive_entry* header = nullptr;;) {
        const int status = ::archive_read_next_header(archive_.get(), &header);
        if (status == ARCHIVE_EOF) return std::nullopt;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse();
        declaredLeft_ = std::max<la_int64_t>(::archive_entry_size(header), 0);
        allowance_.spend(1, declaredLeft_);
        if (::archive_entry_filetype(header) == AE_IFDIR) continue;
        const char* name = ::archive_entry_pathname(header);
        if (name == nullptr) name = ::archive_entry_pathname_utf8(header);
        const bool regular = ::archive_entry_filetype(header) == AE_IFREG &&
                             ::archive_entry_hardlink(header) == nullptr;
        return Entry{cleanPath(name != nullptr ? name : "(unreadable name)"), regular,
                     declaredLeft_};
    }
}

void ArchiveReader::read(const std::function<void(std::string_view)>& consume) {
    std::array<char, 64 * kibibyte> buffer;
    for (la_ssize_t count = 0;
         (count = ::archive_read_data(archive_.get(), buffer.data(), buffer.size())) != 0;) {
        if (count < 0) refuse();
        // A header can understate the size.
        const std::size_t declared = std::min<std::size_t>(count, declaredLeft_);
        declaredLeft_ -= declared;
        allowance_.spend(0, count - declared);
        consume({buffer.data(), static_cast<std::size_t>(count)});
    }
}

std::string zipFolder(const fs::path& folder) {
    std::string zip;
    const auto collect = [](archive*, void* target, const void* bytes, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
        return static_cast<la_ssize_t>(size);
    };
    const std::unique_ptr<archive, int (*)(archive*)> writer(::archive_write_new(),
                                                             ::archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN) throw GraderError("cannot make a zip of " + folder.string());
    };
    check(::archive_write_set_format_zip(writer.get()));
    check(::archive_write_set_bytes_in_last_block(writer.get(), 1));
    check(::archive_write_open(writer.get(), &zip, nullptr, collect, nullptr));
    for (const fs::path& file : filesUnder(folder)) {
        const std::string bytes = readFile(folder / file);
        const bool executable =
            (fs::status(folder / file).permissions() & fs::perms::owner_exec) != fs::perms::none;
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(::archive_entry_new(),
                                                                             ::archive_entry_free);
        ::archive_entry_set_pathname(entry.get(), file.c_str());
        ::archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755 : 0644));
        ::archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
        check(::archive_write_header(writer.get(), entry.get()));
        check(::archive_write_data(writer.get(), bytes.data(), bytes.size()));
    }
    check(::archive_write_close(writer.get()));
    return zip;
}

}  // namespace assay
