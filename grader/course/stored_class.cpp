#include "course/stored_class.hpp"

#include <unordered_set>

#include "course/migration/migrate_folder.hpp"
#include "intake/file_names.hpp"
#include "util/error.hpp"
#include "util/json.hpp"

namespace assay {
namespace {

bool isWhole(const Record& record) {
    const std::vector<Attempt>& attempts = record.student.attempts;
    for (const Attempt& attempt : attempts) {
        for (const AttemptFile& file : attempt.files) {
            if (file.kept != cleanPath(file.kept)) return false;
        }
    }
    const auto isPlain = [](const SourceFile& file) {
        return !file.name.empty() && file.name == cleanPath(file.name);
    };
    return std::ranges::all_of(record.versions, [&](const Version& version) {
        return version.attempt >= 1 && version.attempt <= attempts.size() &&
               std::ranges::all_of(version.files, isPlain);
    });
}

}  // namespace

fs::path recordFile(const std::string& key) { return fs::path("graded") / (key + ".json"); }
fs::path resultFile(const std::string& key) { return fs::path("results") / (key + ".json"); }
fs::path feedbackFile(const std::string& key) { return fs::path("feedback") / (key + ".html"); }
fs::path sourcesFolder(const std::string& key) { return fs::path("sources") / key; }

std::optional<Record> readRecord(const fs::path& folder, const std::string& key) {
    const fs::path path = folder / recordFile(key);
    const auto text = readIfPresent(path);
    if (!text) return std::nullopt;
    auto record = json::read<Record>(*text);
    if (!record || record->student.identity.key != key || !isWhole(*record))
        throw InputError(path.string() +
                         ": is damaged; delete it, and grade that student's work again");
    for (Attempt& attempt : record->student.attempts) {
        for (AttemptFile& file : attempt.files) {
            if (!file.kept.empty()) file.location = folder / sourcesFolder(key) / file.kept;
        }
    }

    return record;
}

std::optional<StoredClass> StoredClass::open(const fs::path& folder) {
    auto manifest = readManifest(folder);
    if (!manifest) return std::nullopt;
    return StoredClass(folder, std::move(*manifest));
}

StoredClass::StoredClass(fs::path folder, Manifest manifest)
    : folder_(std::move(folder)), manifest_(std::move(manifest)) {
    if (manifest_.format < Manifest::currentFormat) migrated_ = migrateFolder(folder_, manifest_);
    for (std::size_t index = 0; index < manifest_.history.size(); ++index) {
        manifest_.history[index].wasShown = true;
        byKey_[manifest_.history[index].key] = index;
        // Two students of one name and no id have the same listed key, so it finds neither.
        const auto [entry, isNew] = byListedKey_.emplace(manifest_.history[index].listedKey, index);
        if (!isNew) entry->second = manifest_.history.size();
    }
}

std::optional<Record> StoredClass::record(const std::string& key) const {
    const auto migrated = migrated_.find(key);
    return migrated == migrated_.end() ? readRecord(folder_, key) : std::optional(migrated->second);
}

const StudentHistory* StoredClass::historyOf(const Student& student) const {
    for (const auto& [lookup, key] : {std::pair(&byKey_, student.identity.key),
                                      std::pair(&byListedKey_, student.listedKey())}) {
        const auto found = lookup->find(key);
        if (found != lookup->end() && found->second < manifest_.history.size())
            return &manifest_.history[found->second];
    }
    for (const std::string& key : student.formerKeys) {
        if (const auto found = byKey_.find(key); found != byKey_.end())
            return &manifest_.history[found->second];
    }
    return nullptr;
}

std::vector<Student> StoredClass::students() const {
    std::unordered_set<std::string> absent;
    for (const Student& student : manifest_.absent) absent.insert(student.identity.key);
    std::vector<Student> students;
    for (const std::string& key : manifest_.students) {
        if (absent.contains(key)) continue;
        if (auto stored = record(key)) students.push_back(std::move(stored->student));
    }
    students.insert(students.end(), manifest_.absent.begin(), manifest_.absent.end());
    return students;
}

}  // namespace assay
