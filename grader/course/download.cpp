#include "course/download.hpp"

#include <fstream>
#include <set>

#include "course/inbox/inbox_download.hpp"
#include "course/lms/layouts.hpp"
#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t entryLimit = 200'000;
constexpr std::size_t unpackedLimit = 4096 * mebibyte;
constexpr int wrapperLimit = 3;

// The folder, with its slash, whose .git this path is or lies in.
std::optional<std::string> cloneHolding(const std::string& path) {
    const std::size_t at = ("/" + path + "/").find("/.git/");
    return at == std::string::npos ? std::nullopt : std::optional(path.substr(0, at));
}

bool isArchiveOfClone(const StoredFile& file) {
    if (!isArchiveName(file.path) || file.location.empty()) return false;
    try {
        ArchiveAllowance allowance{entryLimit, keptFileLimit};
        ArchiveReader archive(file.location, allowance);
        while (const auto entry = archive.next()) {
            if (cloneHolding(entry->path)) return true;
        }
    } catch (const InputError&) {
        // It is reported when the attempt is read.
    }
    return false;
}

// Where the files lie that belong to a clone, given which folders of the download have a .git.
std::set<fs::path> filesOfClones(const std::vector<StoredFile>& files,
                                 const std::function<bool(const std::string&)>& hasGit) {
    std::set<fs::path> found;
    for (const StoredFile& file : files) {
        bool isInClone = isArchiveOfClone(file);
        for (std::size_t slash = file.path.find('/'); !isInClone && slash != std::string::npos;
             slash = file.path.find('/', slash + 1))
            isInClone = hasGit(file.path.substr(0, slash + 1));
        if (isInClone && !file.location.empty()) found.insert(file.location);
    }
    return found;
}

std::vector<StoredFile> unpack(const fs::path& zip, const fs::path& scratch,
                               std::set<std::string>& clones) {
    std::vector<StoredFile> files;
    try {
        // Headers first: a download past a limit is refused before it has filled the disk.
        ArchiveAllowance declared{entryLimit, unpackedLimit};
        for (ArchiveReader headers(zip, declared); headers.next();) {
        }
        ArchiveAllowance allowance{entryLimit, unpackedLimit};
        ArchiveReader archive(zip, allowance);
        while (const auto entry = archive.next()) {
            if (const auto clone = cloneHolding(entry->path)) clones.insert(*clone);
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

void addHandins(Attempts& attempts, Download& download) {
    for (auto& [label, byTime] : attempts) {
        Handin& handin = download.handins.emplace_back();
        for (auto& [time, attempt] : byTime) {
            attempt.sender.lms = download.lms;
            attempt.sender.label = label;
            attempt.hash = hashOfFiles(attempt.files);
            handin.sender = attempt.sender;
            handin.attempts.push_back(std::move(attempt));
        }
    }
}

std::optional<Download> readAsLms(const std::vector<StoredFile>& files,
                                  const Recognise& recognise) {
    for (const auto& [lms, sort] : lmsLayouts()) {
        Download download{lms, {}, {}};
        Attempts attempts = sort(files, recognise, download.unassigned);
        std::set<std::string> strayNames;
        for (const std::string& path : download.unassigned) {
            if (contains(path, "/") || isArchiveName(path))
                strayNames.insert(path.substr(0, path.find('/')));
        }
        // One folder that happens to look like an LMS's does not make a plain class one.
        if (attempts.empty() || attempts.size() < strayNames.size()) continue;
        addHandins(attempts, download);
        return download;
    }
    return std::nullopt;
}

}  // namespace

Download readDownload(const fs::path& source, const fs::path& scratch, const fs::path& ignored,
                      const Recognise& recognise) {
    const bool isFolder = fs::is_directory(source);
    if (!isFolder && !fs::is_regular_file(source))
        throw InputError(source.string() + ": there is no such file or folder; check the path");
    std::set<std::string> zippedClones;
    std::vector<StoredFile> files =
        isFolder ? listFolder(source, entryLimit) : unpack(source, scratch, zippedClones);
    if (isFolder && isWithin(ignored, source)) {
        const std::string prefix = cleanPath(fs::relative(ignored, source).string()) + "/";
        std::erase_if(files, [&](const StoredFile& file) { return file.path.starts_with(prefix); });
    }
    refusePartOfInbox(source, files);

    std::optional<Download> download;
    std::string wrapper;
    std::vector<StoredFile> inner = files;
    for (int depth = 0;
         depth < wrapperLimit && !inner.empty() && !(download = readAsLms(inner, recognise));
         ++depth) {
        inner = withoutWrapper(inner);
        // A zipped class usually has a folder around it. A folder that was named is the class
        // itself.
        if (!isFolder && depth == 0 && !inner.empty() && !hasLooseSource(inner)) {
            wrapper = files[0].path.substr(0, files[0].path.find('/') + 1);
            files = inner;
        }
    }
    if (!download) {
        download.emplace();
        Attempts attempts = sortPlain(files, download->unassigned);
        for (const auto& entry :
             isFolder ? fs::directory_iterator(source) : fs::directory_iterator()) {
            const std::string name = cleanPath(entry.path().filename().string());
            const bool isStudent = fs::is_directory(entry.symlink_status()) && !isClutter(name) &&
                                   !isWithin(ignored, entry.path());
            if (isStudent && !attempts.contains(name))
                attempts[name][0].sender.identity = {name, name};
        }
        addHandins(attempts, *download);
        const std::set<fs::path> cloned = filesOfClones(files, [&](const std::string& folder) {
            std::error_code unreadable;
            return isFolder ? fs::exists(fs::symlink_status(source / folder / ".git", unreadable))
                            : zippedClones.contains(wrapper + folder);
        });
        for (Handin& handin : download->handins) {
            Attempt& attempt = handin.attempts.back();
            const fs::path clone = source / handin.sender.label / ".git";
            std::error_code unreadable;
            if (isFolder && fs::is_directory(fs::symlink_status(clone, unreadable))) {
                attempt.clone = clone;
            } else {
                attempt.hasUnreadHistory = std::ranges::any_of(
                    attempt.files,
                    [&](const AttemptFile& file) { return cloned.contains(file.location); });
            }
        }
    }
    if (download->handins.empty()) {
        throw InputError(source.string() +
                         ": holds no submissions; expected an LMS download, or a folder or archive "
                         "for each student. For one submission, use `assay check`");
    }
    return std::move(*download);
}

bool couldBeWork(const std::string& path) {
    static const Pattern paperwork(R"((?i)[^/]*\.(?:txt|md|html?|[ct]sv|xlsx?|json|ya?ml|log))");
    return parseSourceName(baseName(path)) || !paperwork.fullMatch(path);
}

}  // namespace assay
