#include "course/output_folder.hpp"

#include <iostream>
#include <set>

#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

const Strings& classFileNames() {
    static const Strings names = {
        "canvas.csv",          "moodle.csv",          "blackboard.csv",           "brightspace.csv",
        "canvas-feedback.zip", "moodle-feedback.zip", "brightspace-feedback.zip", "mail-merge.csv",
        "index.html",          "grades.csv"};
    return names;
}

/// Gives the files of one attempt places that a file system accepts, whatever an archive called
/// them.
class Places {
public:
    std::string placeFor(const std::string& path) {
        constexpr std::size_t longestName = 200, longestPath = 800;
        Strings parts = split(path, "/");
        const bool fits =
            path.size() < longestPath && std::ranges::all_of(parts, [&](const std::string& part) {
                return !part.empty() && part.size() <= longestName;
            });
        std::string place = path;
        for (int twin = 2; !(fits || twin > 2) || !claim(place); ++twin)
            place = format("{}-{}", twin, safeFileName(parts.back()));
        return place;
    }

private:
    bool claim(const std::string& place) {
        if (files_.contains(place) || folders_.contains(place)) return false;
        for (std::string folder = folderOf(place); !folder.empty(); folder = folderOf(folder)) {
            if (files_.contains(folder)) return false;
        }
        for (std::string folder = folderOf(place); !folder.empty(); folder = folderOf(folder))
            folders_.insert(folder);
        files_.insert(place);
        return true;
    }

    std::set<std::string> files_, folders_;
};

// No run writes over files that the last record still names. The hash alone is not enough for that,
// as it is the same when two files swap names.
std::string folderFor(const Attempt& attempt, std::size_t number, const fs::path& sources) {
    for (int twin = 1;; ++twin) {
        std::string folder = format("handed-in/attempt-{}-{}{}/", number, attempt.hash.substr(0, 8),
                                    twin > 1 ? format("-{}", twin) : "");
        Places places;
        const auto wouldOverwrite = [&](const AttemptFile& file) {
            const fs::path place = sources / folder / places.placeFor(file.path);
            if (place == file.location || !fs::is_regular_file(place)) return false;
            const auto bytes = bytesOf(file);
            return bytes && bytes != readIfPresent(place);
        };
        if (std::ranges::none_of(attempt.files, wouldOverwrite)) return folder;
    }
}

void learnSubjects(StudentHistory& history, const StudentHistory& other) {
    for (const GivenMark& mark : other.marks) {
        if (findBy(history.marks, &GivenMark::criterion, mark.criterion) == nullptr)
            history.marks.push_back(mark);
    }
    history.pins.insert(other.pins.begin(), other.pins.end());
}

void removeEmptyFolders(fs::path folder, const fs::path& top) {
    std::error_code notEmpty;
    while (folder != top && fs::is_empty(folder, notEmpty) && fs::remove(folder, notEmpty))
        folder = folder.parent_path();
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& path, Shard shard)
    : path_(fs::absolute(path)), isNew_(!fs::exists(path)) {
    if (fs::exists(path) && !fs::is_directory(path))
        throw InputError(path.string() + ": is a file; name a folder for the results");
    lock_ = FileLock::tryExclusive(path_ / ".lock");
    if (!lock_) {
        std::cerr << "Another run is writing to " << path.string() << "; waiting for it.\n";
        lock_ = FileLock::exclusive(path_ / ".lock");
    }
    previous_ = StoredClass::open(path_);
    if (const Shard held = previous_ ? previous_->manifest().shard : shard; held != shard) {
        throw InputError(format(
            "{}: holds shard {}/{} of a class; give each shard, and the whole, a folder of its own",
            path.string(), held.number, held.count));
    }
    // Not in marks/, which a review may be writing at this moment.
    for (const auto& entry : fs::directory_iterator(path_)) {
        const std::string name = entry.path().filename();
        if (name.starts_with(".unfinished-")) fs::remove(entry.path());
        if (name != "marks") removeUnfinishedWrites(entry.path());
    }
    if (!previous_) return;
    for (const auto& [key, record] : previous_->migratedRecords()) writeRecord(record);
}

OutputFolder::~OutputFolder() {
    std::error_code ignored;
    if (!isNew_ || std::distance(fs::directory_iterator(path_, ignored), {}) != 1) return;
    fs::remove(path_ / ".lock", ignored);
    fs::remove(path_, ignored);
}

void OutputFolder::refuseToOverwrite(const fs::path& folder, const fs::path& input) {
    Strings written = classFileNames();
    append(written, {"run.json", "graded", "results", "feedback", "sources", "marks"});
    for (const std::string& name : written) {
        if (input.empty() || !isWithin(input, folder / name)) continue;
        throw InputError(
            format("{}: Assay writes its own {} there; move this elsewhere, or name another folder "
                   "for the results",
                   input.string(), name));
    }
}

std::optional<Record> OutputFolder::storedRecord(const Student& student) const {
    if (!previous_) return readRecord(path_, student.identity.key);
    if (auto record = previous_->record(student.identity.key)) return record;
    const StudentHistory* history = previous_->historyOf(student);
    return history != nullptr ? previous_->record(history->key) : std::nullopt;
}

StudentHistory OutputFolder::historyOf(const Student& student,
                                       const StudentHistory* carried) const {
    const StudentHistory* stored = previous_ ? previous_->historyOf(student) : nullptr;
    StudentHistory history = stored != nullptr    ? *stored
                             : carried != nullptr ? *carried
                                                  : StudentHistory{student.identity.key};
    for (const std::string& key : previous_ ? student.teamMates : Strings()) {
        const StudentHistory* mate = previous_->historyOf({.identity = {key}});
        if (mate == nullptr) continue;
        // Both team names come from the last run, so renaming the team since makes no difference.
        const bool wereTogether =
            stored != nullptr && !stored->team.empty() && stored->team == mate->team;
        if (!wereTogether) learnSubjects(history, *mate);
    }
    if (carried != nullptr) learnSubjects(history, *carried);
    history.listedKey = student.listedKey();
    return history;
}

void OutputFolder::writeRecord(Record record) const {
    const std::string& key = record.student.identity.key;
    for (std::size_t number = 1; number <= record.student.attempts.size(); ++number) {
        Attempt& attempt = record.student.attempts[number - 1];
        const std::string folder = folderFor(attempt, number, path_ / sourcesFolder(key));
        Places places;
        std::size_t total = 0;
        for (AttemptFile& file : attempt.files) {
            const auto bytes = bytesOf(file);
            const bool isKept = bytes && (total + bytes->size() <= keptFileLimit ||
                                          parseSourceName(baseName(file.path)));
            file.kept = isKept ? folder + places.placeFor(file.path) : "";
            if (isKept) {
                total += bytes->size();
                writeAtomically(path_ / sourcesFolder(key) / file.kept, *bytes);
            } else if (!file.location.empty() && attempt.flags.size() < 10) {
                addOnce(attempt.flags, Doubt{DoubtKind::FileNotKept, {file.path}});
            }
        }
    }
    writeAtomically(path_ / recordFile(key), json::write(record));
}

void OutputFolder::writeSources(const Student& student, const Result& result) const {
    const fs::path folder = path_ / sourcesFolder(student.identity.key);
    std::map<std::string, std::string> code;
    for (const ProblemResult& problem : result.problems) {
        for (const SourceFile& file : problem.sources) {
            if (file.use == Use::Binary) continue;  // It is kept as it was handed in.
            // Two problems may have different helpers of one name.
            const auto [stored, isNew] = code.emplace(file.name, file.text);
            if (!isNew && stored->second != file.text)
                code.emplace(problem.id + "-" + file.name, file.text);
        }
    }
    std::set<std::string> wanted;
    for (const auto& [name, text] : code) {
        writeAtomically(folder / name, text);
        wanted.insert(name);
    }
    for (const Attempt& attempt : student.attempts) {
        for (const AttemptFile& file : attempt.files) wanted.insert(file.kept);
    }
    for (const fs::path& file : filesUnder(folder)) {
        if (wanted.contains(file)) continue;
        // A handed-in file that the download no longer has may be the only copy.
        if (file.has_parent_path() || student.attempts.empty()) {
            const std::string bytes = readFile(folder / file);
            const auto isCopy = [&](const std::string& kept) {
                return baseName(kept) == file.filename() && readIfPresent(folder / kept) == bytes;
            };
            if (std::ranges::none_of(wanted, isCopy))
                setAside(sourcesFolder(student.identity.key) / file);
        }
        fs::remove(folder / file);
        removeEmptyFolders((folder / file).parent_path(), folder);
    }
    if (student.attempts.empty() && previous_) fs::remove(path_ / recordFile(student.identity.key));
}

void OutputFolder::writeResult(const Result& result, const std::string& feedback) const {
    writeAtomically(path_ / feedbackFile(result.student.key), feedback);
    writeAtomically(path_ / resultFile(result.student.key), toJson(result));
}

fs::path OutputFolder::setAside(const fs::path& part) const {
    fs::path aside = "removed" / part;
    for (int twin = 2; fs::exists(fs::symlink_status(path_ / aside)); ++twin)
        aside.replace_filename(format("{}-{}", twin, part.filename().string()));
    fs::create_directories((path_ / aside).parent_path());
    fs::rename(path_ / part, path_ / aside);
    return aside;
}

Strings OutputFolder::setAsideOthers(const Manifest& manifest,
                                     const std::map<std::string, std::string>& renamed) const {
    if (!previous_) return {};
    const std::set<std::string> staying(manifest.students.begin(), manifest.students.end());
    Strings gone;
    for (const std::string& key : previous_->manifest().students) {
        if (staying.contains(key)) continue;
        if (!renamed.contains(key)) gone.push_back(key);
        const bool hadWork = fs::exists(path_ / sourcesFolder(key));
        for (const fs::path& part :
             {recordFile(key), resultFile(key), feedbackFile(key), sourcesFolder(key)}) {
            if (renamed.contains(key) && !hadWork) fs::remove(path_ / part);
            if (fs::exists(path_ / part)) setAside(part);
        }
    }
    return gone;
}

void OutputFolder::writeClassFiles(const std::map<std::string, std::string>& files,
                                   Manifest& manifest, Strings& notices) const {
    if (manifest.shard.count == 1 && !fs::exists(fs::symlink_status(path_ / "overrides.yaml"))) {
        writeAtomically(path_ / "overrides.yaml", blankOverrides());
    }
    const auto written =
        previous_ ? previous_->manifest().files : std::map<std::string, std::string>();
    manifest.files.clear();
    for (const auto& [name, bytes] : files) manifest.files[name] = sha256(bytes);
    // First, so that no mark can reach the LMS without being noted as ours.
    writeManifest(path_, manifest);
    for (const std::string& name : classFileNames()) {
        const auto wanted = files.find(name);
        const auto there = readIfPresent(path_ / name);
        const bool isOurs = there && written.contains(name) && written.at(name) == sha256(*there);
        if (wanted == files.end()) {
            if (isOurs) fs::remove(path_ / name);
            if (there && !isOurs && written.contains(name)) setAside(name);
            continue;
        }
        if (there && !isOurs && *there != wanted->second) {
            notices.push_back(format("{} was not as Assay had written it, so it was moved to {}.",
                                     name, setAside(name).string()));
        }
        writeAtomically(path_ / name, wanted->second);
    }
}

}  // namespace assay
