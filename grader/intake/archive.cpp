#include "intake/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <unicode/unistr.h>

#include <array>
#include <clocale>

#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

/// libarchive converts names to and from the thread's locale.
class Utf8Names {
public:
    Utf8Names() : before_(::uselocale(utf8())) {}
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;
    ~Utf8Names() { ::uselocale(before_); }

private:
    static locale_t utf8() {
        static const locale_t locale = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t before_;
};

std::string fromCodePage437(const std::string& name) {
    std::string text;
    return icu::UnicodeString(name.c_str(), "ibm-437").toUTF8String(text);
}

struct ArchiveKind {
    std::string_view ending;
    int (*setFormat)(archive*);
    int (*addFilter)(archive*);
};

const ArchiveKind* kindOf(std::string_view name) {
    constexpr auto tar = ::archive_write_set_format_pax_restricted;
    constexpr auto gzip = [](archive* writer) {
        ::archive_write_add_filter_gzip(writer);
        return ::archive_write_set_filter_option(writer, "gzip", "timestamp", nullptr);
    };
    static const std::vector<ArchiveKind> kinds = {
        {".zip", ::archive_write_set_format_zip, ::archive_write_add_filter_none},
        {".jar", ::archive_write_set_format_zip, ::archive_write_add_filter_none},
        {".7z", ::archive_write_set_format_7zip, ::archive_write_add_filter_none},
        {".tar", tar, ::archive_write_add_filter_none},
        {".tgz", tar, gzip},
        {".tar.gz", tar, gzip},
        {".tar.bz2", tar, ::archive_write_add_filter_bzip2},
        {".tar.xz", tar, ::archive_write_add_filter_xz}};
    for (const ArchiveKind& kind : kinds) {
        if (lowerCase(name).ends_with(kind.ending)) return &kind;
    }
    return nullptr;
}

}  // namespace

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
          ::archive_read_support_format_7zip, ::archive_read_support_format_rar,
          ::archive_read_support_format_rar5, ::archive_read_support_filter_gzip,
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
    const Utf8Names names;
    for (archive_entry* header = nullptr;;) {
        const int status = ::archive_read_next_header(archive_.get(), &header);
        if (status == ARCHIVE_EOF) return std::nullopt;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse();
        declaredLeft_ = std::max<la_int64_t>(::archive_entry_size(header), 0);
        allowance_.spend(1, declaredLeft_);
        if (::archive_entry_filetype(header) == AE_IFDIR) continue;
        const char* name = ::archive_entry_pathname(header);
        if (name == nullptr) name = ::archive_entry_pathname_utf8(header);
        std::string path = name != nullptr ? name : "(unreadable name)";
        // The zip format's own encoding, which Windows still writes.
        const bool isZip =
            (::archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
        if (isZip && !isValidUtf8(path)) path = fromCodePage437(path);
        const bool regular = ::archive_entry_filetype(header) == AE_IFREG &&
                             ::archive_entry_hardlink(header) == nullptr;
        return Entry{cleanPath(path), regular, declaredLeft_};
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

bool canPackAs(std::string_view name) { return kindOf(name) != nullptr; }

std::string pack(std::string_view name, const std::vector<PackedFile>& files) {
    const Utf8Names names;
    std::string packed;
    const auto collect = [](archive*, void* target, const void* bytes, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
        return static_cast<la_ssize_t>(size);
    };
    const std::unique_ptr<archive, int (*)(archive*)> writer(::archive_write_new(),
                                                             ::archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN) throw GraderError(format("cannot pack {}", name));
    };
    const ArchiveKind* kind = kindOf(name);
    check(kind != nullptr ? kind->setFormat(writer.get()) : ARCHIVE_FATAL);
    check(kind->addFilter(writer.get()));
    check(::archive_write_set_bytes_in_last_block(writer.get(), 1));
    check(::archive_write_open(writer.get(), &packed, nullptr, collect, nullptr));
    for (const auto& [path, bytes, executable] : files) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(::archive_entry_new(),
                                                                             ::archive_entry_free);
        ::archive_entry_set_pathname(entry.get(), path.c_str());
        ::archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755 : 0644));
        ::archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
        check(::archive_write_header(writer.get(), entry.get()));
        check(::archive_write_data(writer.get(), bytes.data(), bytes.size()));
    }
    check(::archive_write_close(writer.get()));
    return packed;
}

std::string zipFolder(const fs::path& folder) {
    std::vector<PackedFile> files;
    for (const fs::path& file : filesUnder(folder)) {
        const fs::perms permissions = fs::status(folder / file).permissions();
        files.push_back({file, readFile(folder / file),
                         (permissions & fs::perms::owner_exec) != fs::perms::none});
    }
    return pack(".zip", files);
}

}  // namespace assay
