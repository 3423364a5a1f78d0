#include "intake/submission.hpp"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t entryLimit = 20'000;
constexpr std::size_t unpackedLimit = 256 * mebibyte;
constexpr std::size_t innerArchiveLimit = 32 * mebibyte;
constexpr std::size_t documentLimit = 32 * mebibyte;
constexpr std::size_t sourceFileLimit = mebibyte;
constexpr std::size_t allSourcesLimit = 16 * mebibyte;
constexpr int nestingLimit = 3;
constexpr std::size_t mostListed = 50;

bool isReadable(const fs::path& path) {
    return ::access(path.c_str(), fs::is_directory(path) ? R_OK | X_OK : R_OK) == 0;
}

class Collector {
public:
    explicit Collector(const Strings& documents) : documents_(documents) {}

    Submission submission;

    void addStored(const StoredFile& file) {
        upload_ = file.upload;
        guarded(file.path, [&] {
            if (file.location.empty()) throw InputError(linkRefusal);
            if (!isReadable(file.location))
                throw InputError("cannot be read; check its permissions");
            if (isArchiveName(file.path)) {
                ArchiveReader archive(file.location, allowance_);
                addArchive(archive, file.path, 1);
            } else if (isWanted(file.path, fs::file_size(file.location))) {
                addSource(file.path, readFile(file.location));
            }
        });
    }

private:
    static constexpr const char* linkRefusal =
        "is a link, and links are not followed; hand in the file itself";

    void guarded(const std::string& path, const std::function<void()>& action) {
        try {
            action();
        } catch (const InputError& error) {
            if (submission.refusals.size() < mostListed)
                submission.refusals.push_back(
                    {.kind = DoubtKind::UnreadFile, .subject = {path}, .details = {error.what()}});
        }
    }

    static bool isCode(const std::string& path) {
        return parseSourceName(baseName(path)).has_value();
    }

    bool isWanted(const std::string& path, std::size_t size) {
        const std::string name = baseName(path);
        const auto namesIt = [&](const std::string& wanted) {
            return ::fnmatch(wanted.c_str(), name.c_str(), FNM_CASEFOLD) == 0 ||
                   fitOf(name, wanted) != NameFit::None;
        };
        if (!isCode(path) && std::ranges::none_of(documents_, namesIt)) {
            if (submission.otherFiles.size() < mostListed) submission.otherFiles.push_back(path);
            return false;
        }
        checkSize(path, size);
        return true;
    }

    void checkSize(const std::string& path, std::size_t size) const {
        if (isCode(path)) return checkSourceSize(size);
        if (size > documentLimit) throw InputError("is larger than the limit of 32 MiB");
    }

    void checkSourceSize(std::size_t size) const {
        if (size > sourceFileLimit)
            throw InputError("is larger than the limit of 1 MiB for a source file");
        if (sourceBytes_ + size > allSourcesLimit)
            throw InputError("is past the limit of 16 MiB of sources");
    }

    void addSource(const std::string& path, std::string_view bytes) {
        const bool fits =
            bytes.size() <= sourceFileLimit && sourceBytes_ + bytes.size() <= allSourcesLimit;
        auto [text, encoding] = fits ? decodeText(bytes) : DecodedText();
        if (!fits ||
            (!isCode(path) && (text.find('\0') != std::string::npos || text.starts_with("%PDF")))) {
            submission.sources.push_back(
                {path, format("({} bytes, with the SHA-256 {})\n", bytes.size(), sha256(bytes)), "",
                 upload_, 0, true});
            return;
        }
        sourceBytes_ += bytes.size();
        submission.sources.push_back({path, std::move(text), std::move(encoding), upload_});
    }

    void addEntry(ArchiveReader& archive, const ArchiveReader::Entry& entry,
                  const std::string& path, int depth) {
        if (!entry.isRegular) throw InputError(linkRefusal);
        const bool nested = isArchiveName(path);
        if (nested && depth == nestingLimit) {
            throw InputError(
                "is past the limit of 3 archives inside one another; pack the files directly");
        }
        if (!nested && !isWanted(path, entry.size)) return;
        const bool isCodeFile = isCode(path);
        std::string bytes;
        archive.read([&](std::string_view piece) {
            bytes += piece;
            if (isCodeFile) checkSourceSize(bytes.size());
            if (bytes.size() > innerArchiveLimit)
                throw InputError("is larger than the limit of 32 MiB for an inner archive");
        });
        if (!nested) return addSource(path, bytes);
        ArchiveReader inner(std::string_view{bytes}, allowance_);
        addArchive(inner, path, depth + 1);
    }

    void addArchive(ArchiveReader& archive, const std::string& name, int depth) {
        while (const auto entry = archive.next()) {
            const std::string path = name + "/" + entry->path;
            if (!isClutter(entry->path))
                guarded(path, [&] { addEntry(archive, *entry, path, depth); });
        }
    }

    const Strings& documents_;
    ArchiveAllowance allowance_{entryLimit, unpackedLimit};
    std::size_t sourceBytes_ = 0;
    std::int64_t upload_ = 0;
};

}  // namespace

std::vector<StoredFile> listFolder(const fs::path& folder, std::size_t limit) {
    refuseUnreadableFolder(fs::directory_entry(folder));
    std::vector<StoredFile> files;
    for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
        const fs::file_status status = entry->symlink_status();
        if (isClutter(entry->path().filename().string())) {
            entry.disable_recursion_pending();
        } else if (!fs::is_directory(status) || !isReadable(entry->path())) {
            entry.disable_recursion_pending();
            files.push_back({cleanPath(entry->path().lexically_relative(folder).string()),
                             fs::is_regular_file(status) || fs::is_directory(status) ? entry->path()
                                                                                     : fs::path()});
        }
        if (files.size() > limit) {
            throw InputError(format(
                "{}: holds more than the limit of {} files; name a folder with only the submission",
                folder.string(), limit));
        }
    }
    std::ranges::sort(files, {}, &StoredFile::path);
    return files;
}

Submission readSubmission(const std::vector<StoredFile>& files, const Strings& documents) {
    Collector collector(documents);
    for (const StoredFile& file : files) collector.addStored(file);
    std::ranges::stable_sort(collector.submission.sources, {}, &SubmittedSource::path);
    return std::move(collector.submission);
}

Submission readSubmission(const fs::path& path, const Strings& documents) {
    if (!fs::is_directory(path) && !fs::is_regular_file(path)) {
        throw InputError(path.string() + ": there is no such file or folder; check the path");
    }
    if (fs::is_directory(path)) return readSubmission(listFolder(path, entryLimit), documents);
    Submission submission = readSubmission(
        std::vector<StoredFile>{{cleanPath(path.filename().string()), path}}, documents);
    if (submission.sources.empty() && !submission.refusals.empty())
        throw InputError(submission.refusals.back().sentence());
    return submission;
}

}  // namespace assay
