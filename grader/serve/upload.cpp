#include "serve/upload.hpp"

#include <set>

#include "course/inbox/inbox_download.hpp"
#include "course/time_zone.hpp"
#include "intake/file_names.hpp"
#include "util/durable.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// So that the storage limit bounds the numbers of attempts and files too.
constexpr std::size_t leastWeight = 256 * kibibyte, weightOfEntry = 4 * kibibyte;

// Moves the files to their own names under `folder`, and gives the folders made for them.
std::set<std::string> nameFiles(const std::vector<UploadedFile>& files, const fs::path& folder) {
    constexpr std::size_t longestName = 200, longestPath = 800;
    constexpr long deepest = 30;
    std::set<std::string> paths, folders = {""};
    for (const UploadedFile& file : files) {
        const std::string path = cleanPath(file.name);
        if (path.empty() || isClutter(path)) continue;
        const auto isLong = [](const std::string& part) { return part.size() > longestName; };
        if (path.size() > longestPath || std::ranges::any_of(split(path, "/"), isLong) ||
            std::ranges::count(path, '/') > deepest)
            throw RefusedUpload(400,
                                format("the name {} is too long; shorten it", shorten(path, 80)));
        bool isTaken = folders.contains(path) || !paths.insert(path).second;
        for (std::string above = folderOf(path); !above.empty(); above = folderOf(above)) {
            isTaken = isTaken || paths.contains(above);
            folders.insert(above);
        }
        if (isTaken)
            throw RefusedUpload(
                400, format("two of its files are called {}; send one, or their folder", path));
        fs::create_directories((folder / path).parent_path());
        fs::rename(file.location, folder / path);
    }
    if (paths.empty())
        throw RefusedUpload(400, "it holds no file, or only hidden ones; choose your source files");
    return folders;
}

// An archive weighs what is read from it too, as that is what a check holds in memory.
std::size_t weightOf(const std::vector<StoredFile>& files, std::size_t folders,
                     const Rubric& rubric) {
    std::size_t stored = folders * weightOfEntry, read = 0;
    for (const StoredFile& file : files) stored += fs::file_size(file.location) + weightOfEntry;
    for (const SubmittedSource& source : readSubmission(files, rubric.documents()).sources)
        read += source.text.size() + weightOfEntry;
    return std::max({stored, read, leastWeight});
}

bool repeats(const std::vector<StoredFile>& files, const Attempt& last) {
    return std::ranges::equal(files, last.files,
                              [](const StoredFile& left, const StoredFile& right) {
                                  return left.path == right.path && bytesOf(left) == bytesOf(right);
                              });
}

}  // namespace

std::optional<Receipt> keepUpload(const WebRequest& request, const StudentEntry& sender,
                                  const Rubric& rubric, const ServeOptions& options) {
    const fs::path draft =
        request.files.empty() ? fs::path() : request.files[0].location.parent_path() / "attempt";
    const std::set<std::string> folders = nameFiles(request.files, draft / "files");
    const std::vector<StoredFile> files = listFolder(draft / "files", SIZE_MAX);
    if (!sender.attempts.empty()) {
        // A repeat of the last attempt is dropped only if that was for the same team or student.
        // Otherwise a change of team could take it from the sender.
        const Receipt& last = *sender.attempts.back();
        const bool isForSame = last.team == sender.team &&
                               (!last.team.empty() || last.sender == sender.account.identity.key);
        if (isForSame && repeats(files, attemptIn(options.inbox, last))) return std::nullopt;
    }

    std::vector<AttemptFile> hashed;
    hashed.reserve(files.size());
    for (const StoredFile& file : files) hashed.push_back({file});
    Receipt receipt{
        .sender = sender.account.identity.key,
        .team = sender.team,
        .time = courseTime(std::chrono::floor<std::chrono::seconds>(request.arrived), rubric.late),
        .microseconds =
            std::chrono::floor<std::chrono::microseconds>(request.arrived.time_since_epoch())
                .count(),
        .hash = hashOfFiles(hashed),
        .weight = weightOf(files, folders.size(), rubric)};
    std::size_t used = 0;
    for (const auto& earlier : sender.attempts)
        used += earlier->sender == receipt.sender ? earlier->weight : 0;
    if (used + receipt.weight > options.storageLimit)
        throw RefusedUpload(
            413, format("your attempts have taken {} of your {} MiB, and this one does not fit; "
                        "send only your source files, or ask your instructor for more room",
                        used / mebibyte, options.storageLimit / mebibyte));

    for (const StoredFile& file : files) flushToDisk(file.location);
    for (const std::string& folder : folders) flushToDisk(draft / "files" / folder);
    writeDurably(draft / Receipt::fileName, json::write(receipt, json::indented));
    const fs::path place = options.inbox / receipt.folder();
    fs::create_directories(place.parent_path());
    flushToDisk(options.inbox);
    flushToDisk(options.inbox / "attempts");
    fs::rename(draft, place);
    flushToDisk(place.parent_path());
    return receipt;
}

}  // namespace assay
