#include "review/handed_in_files.hpp"

#include <algorithm>
#include <fstream>

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t previewSize = 32 * kibibyte;
constexpr std::size_t mostFilesListed = 200;
// Reading a larger one would hold up the page. It can still be downloaded whole.
constexpr std::size_t largestArchiveOpened = 16 * mebibyte;

std::string imageTypeOf(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n")) return "image/png";
    if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
    return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a") ? "image/gif" : "";
}

bool isKeptInside(const AttemptFile& file, const fs::path& folder) {
    return !file.kept.empty() && isWithin(file.location, fs::canonical(folder) / "sources") &&
           isWithin(file.location, folder) && fs::is_regular_file(file.location);
}

std::string firstBytesOf(const fs::path& path, std::size_t limit) {
    std::string bytes(std::min<std::size_t>(limit, fs::file_size(path)), '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

/// Decides how many of a file's bytes are read; with none, it is passed over.
using BytesWanted = std::function<std::size_t(const HandedInFile&)>;

void addEntries(const HandedInFile& archive, const fs::path& location, const BytesWanted& wanted,
                std::vector<HandedInFile>& files) {
    ArchiveAllowance allowance{20'000, keptFileLimit};
    ArchiveReader reader(location, allowance);
    for (std::size_t number = 0; const auto entry = reader.next(); ++number) {
        HandedInFile file{format("{}-{}", archive.id, number), archive.path + "/" + entry->path,
                          archive.attempt, entry->size};
        const std::size_t limit =
            entry->isRegular && files.size() < mostFilesListed ? wanted(file) : 0;
        if (limit == 0) continue;
        file.size = 0;
        reader.read([&](std::string_view piece) {
            file.start += piece.substr(0, limit - file.start.size());
            file.size += piece.size();
        });
        files.push_back(std::move(file));
    }
}

std::vector<HandedInFile> readHandedIn(const StudentWork& work, const fs::path& folder,
                                       const BytesWanted& wanted) {
    static const Pattern archiveName(R"((?i)\.(?:zip|7z|rar|tar|tgz|tbz2|txz|tar\.\w+)$)");
    std::vector<HandedInFile> files;
    const std::vector<Attempt>& attempts = work.record.student.attempts;
    for (std::size_t number = attempts.size(); number > 0; --number) {
        for (std::size_t index = 0; index < attempts[number - 1].files.size(); ++index) {
            const AttemptFile& kept = attempts[number - 1].files[index];
            HandedInFile file{format("{}-{}", number, index), kept.path, number};
            const std::size_t limit = files.size() < mostFilesListed ? wanted(file) : 0;
            const bool isArchive = static_cast<bool>(archiveName.search(kept.path));
            if ((limit == 0 && !isArchive) || !isKeptInside(kept, folder)) continue;
            file.size = fs::file_size(kept.location);
            file.start = firstBytesOf(kept.location, limit);
            if (limit > 0) files.push_back(file);
            try {
                if (isArchive && file.size <= largestArchiveOpened)
                    addEntries(file, kept.location, wanted, files);
            } catch (const InputError&) {
                // An unreadable archive is listed as one file. Grading has flagged it already.
            }
        }
    }
    return files;
}

bool isShownAsCode(const HandedInFile& file, const Result& result) {
    return std::ranges::any_of(result.problems, [&](const ProblemResult& problem) {
        return std::ranges::any_of(problem.sources, [&](const SourceFile& source) {
            return source.use != Use::Binary &&
                   (source.attempt == file.attempt || source.attempt == 0) &&
                   (file.path == source.path || file.path.ends_with("/" + source.path));
        });
    });
}

}  // namespace

bool HandedInFile::isImage() const { return !imageTypeOf(start).empty(); }

bool HandedInFile::isText() const {
    const bool hasByteOrderMark = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
    return !isImage() && !start.starts_with("%PDF") &&
           (hasByteOrderMark || start.find('\0') == std::string::npos);
}

std::vector<HandedInFile> otherFilesOf(const StudentWork& work, const fs::path& folder) {
    return readHandedIn(work, folder, [&](const HandedInFile& file) {
        const bool isClutter = contains(file.path, "/.") || contains(file.path, "__MACOSX/");
        return isClutter || isShownAsCode(file, work.result) ? 0 : previewSize;
    });
}

WebReply serveHandedInFile(const StudentWork& work, const fs::path& folder, const std::string& id) {
    std::vector<HandedInFile> found = readHandedIn(
        work, folder, [&](const HandedInFile& file) { return file.id == id ? keptFileLimit : 0; });
    if (found.empty()) throw InputError("the output folder holds no such file; reload the page");
    HandedInFile& file = found[0];
    if (file.isImage()) return {file.start, imageTypeOf(file.start), 200, true};
    if (file.isText()) return {decodeText(file.start).text, "text/plain; charset=utf-8", 200, true};
    return {std::move(file.start), "application/octet-stream", 200, true,
            safeFileName(baseName(file.path))};
}

}  // namespace assay
