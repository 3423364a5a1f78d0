#include "course/download.hpp"

#include <fstream>
#include <set>

#include "course/lms/layouts.hpp"
#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t entryLimit = 200'000;
constexpr std::size_t unpackedLimit = 4096 * mebibyte;
constexpr int wrapperLimit = 3;

std::vector<StoredFile> unpack(const fs::path& zip, const fs::path& scratch) {
    std::vector<StoredFile> files;
    try {
        // Headers first: a download past a limit is refused before it has filled the disk.
        ArchiveAllowance declared{entryLimit, unpackedLimit};
        for (ArchiveReader headers(zip, declared); headers.next();) {
        }
        ArchiveAllowance allowance{entryLimit, unpackedLimit};
        ArchiveReader archive(zip, allowance);
        while (const auto entry = archive.next()) {
            if (isClutter(entry->path)) continue;
            files.push_back(
                {entry->path, entry->isRegular ? scratch / std::to_string(files.size()) : ""});
            if (!entry->isRegular) continue;
            std::ofstream out(files.back().location, std::ios::binary);
            archive.read([&](std::string_view piece) { out << piece; });
            if (!out.flush())
                throwSystemError("unpack " + zip.string() + " into " + scratch.string());
        }
    } catch (const InputError& error) {
        throw InputError(zip.string() + " " + error.what());
    }
    std::ranges::stable_sort(files, {}, &StoredFile::path);
    return files;
}

// The files inside the one folder that holds them all; empty if there is no such folder.
std::vector<StoredFile> withoutWrapper(std::vector<StoredFile> files) {
    const std::string wrapper =
        files.empty() ? "" : files[0].path.substr(0, files[0].path.find('/') + 1);
    for (StoredFile& file : files) {
        if (wrapper.empty() || !file.path.starts_with(wrapper)) return {};
        file.path.erase(0, wrapper.size());
    }
    return files;
}

bool hasLooseSource(const std::vector<StoredFile>& files) {
    return std::ranges::any_of(files, [](const StoredFile& file) {
        return !contains(file.path, "/") && parseSourceName(file.path);
    });
}

std::string baseNames(const std::vector<StoredFile>& files, const std::vector<StoredFile>& notIn) {
    Strings names;
    for (const StoredFile& file : files) {
        const auto name = parseSourceName(baseName(file.path));
        const auto replaces = [&](const StoredFile& other) {
            const auto otherName = parseSourceName(baseName(other.path));
            return isArchiveName(other.path) ||
                   (name && otherName && otherName->stem == name->stem);
        };
        if (name && std::ranges::none_of(notIn, replaces)) addOnce(names, baseName(file.path));
    }
    return join(names, ", ");
}

void keepLatest(Attempts& attempts, Download& download) {
    for (auto& [student, byTime] : attempts) {
        Handin latest = std::move(byTime.rbegin()->second);
        byTime.erase(std::prev(byTime.end()));
        for (const auto& [time, earlier] : byTime) {
            const std::string when = earlier.time ? toString(*earlier.time) : "before";
            latest.notes.push_back(format("An earlier attempt, from {}, was not graded.", when));
            const std::string dropped = baseNames(earlier.files, latest.files);
            if (!dropped.empty()) addOnce(latest.flags, "only an earlier attempt has " + dropped);
        }
        download.handins.push_back(std::move(latest));
    }
}

std::optional<Download> readAsLms(const std::vector<StoredFile>& files) {
    for (const auto& [lms, sort] : lmsLayouts()) {
        Download download{lms, {}, {}};
        Attempts attempts = sort(files, download.unassigned);
        std::set<std::string> strayNames;
        for (const std::string& path : download.unassigned) {
            if (contains(path, "/") || isArchiveName(path))
                strayNames.insert(path.substr(0, path.find('/')));
        }
        // One folder that happens to look like an LMS's does not make a plain class one.
        if (attempts.empty() || attempts.size() < strayNames.size()) continue;
        keepLatest(attempts, download);
        return download;
    }
    return std::nullopt;
}

}  // namespace

Download readDownload(const fs::path& source, const fs::path& scratch, const fs::path& ignored) {
    const bool isFolder = fs::is_directory(source);
    if (!isFolder && !fs::is_regular_file(source))
        throw InputError(source.string() + ": there is no such file or folder; check the path");
    std::vector<StoredFile> files =
        isFolder ? listFolder(source, entryLimit) : unpack(source, scratch);
    if (isFolder && isWithin(ignored, source)) {
        const std::string prefix = cleanPath(fs::relative(ignored, source).string()) + "/";
        std::erase_if(files, [&](const StoredFile& file) { return file.path.starts_with(prefix); });
    }

    std::optional<Download> download;
    std::vector<StoredFile> inner = files;
    for (int depth = 0; depth < wrapperLimit && !inner.empty() && !(download = readAsLms(inner));
         ++depth) {
        inner = withoutWrapper(inner);
        // A zipped class usually has a folder around it. A folder that was named is the class
        // itself.
        if (!isFolder && depth == 0 && !inner.empty() && !hasLooseSource(inner)) files = inner;
    }
    if (!download) {
        download.emplace();
        Attempts attempts = sortPlain(files, download->unassigned);
        for (const auto& entry :
             isFolder ? fs::directory_iterator(source) : fs::directory_iterator()) {
            const std::string name = cleanPath(entry.path().filename().string());
            const bool isStudent = fs::is_directory(entry.symlink_status()) && !isClutter(name) &&
                                   !isWithin(ignored, entry.path());
            if (isStudent && !attempts.contains(name)) attempts[name][0].student = {name, name};
        }
        keepLatest(attempts, *download);
    }
    if (download->handins.empty()) {
        throw InputError(source.string() +
                         ": holds no submissions; expected an LMS download, or a folder or archive "
                         "for each student. For one submission, use `assay check`");
    }
    settleKeys(download->handins);
    return std::move(*download);
}

void settleKeys(std::vector<Handin>& handins) {
    // Without regard to case, as the results may be copied to a file system that has none.
    std::set<std::string> taken;
    for (Handin& handin : handins) {
        const std::string wanted = safeFileName(handin.student.key);
        handin.student.key = wanted;
        for (int twin = 2; !taken.insert(foldedName(handin.student.key)).second; ++twin) {
            handin.student.key = format("{}-{}", wanted, twin);
            addOnce(handin.flags, "another submission has the same name; they were kept apart");
        }
    }
    std::ranges::sort(handins, {},
                      [](const Handin& handin) { return lowerCase(handin.student.key); });
}

}  // namespace assay
