#pragma once

#include <unordered_map>

#include "course/manifest.hpp"

namespace assay {

/// Where each student's files are, in an output folder.
fs::path recordFile(const std::string& key);
fs::path resultFile(const std::string& key);
fs::path feedbackFile(const std::string& key);
fs::path sourcesFolder(const std::string& key);

/// A finished run, as its output folder holds it. One of an earlier format is migrated as it is
/// opened, and is stored so by the next run.
class StoredClass {
public:
    /// Empty if the folder holds no finished run.
    static std::optional<StoredClass> open(const fs::path& folder);

    const fs::path& folder() const { return folder_; }
    const Manifest& manifest() const { return manifest_; }

    /// Its attempts' files are the copies in sources/. Empty for a student who handed in nothing,
    /// or whose record was deleted. A damaged one is an InputError.
    std::optional<Record> record(const std::string& key) const;

    /// By the student's key, or by one that they had before.
    const StudentHistory* historyOf(const Student& student) const;

    /// Those who handed in, without their marks, and then those who did not.
    std::vector<Student> students() const;

    /// Those that are not yet stored in today's format.
    const std::map<std::string, Record>& migratedRecords() const { return migrated_; }

private:
    StoredClass(fs::path folder, Manifest manifest);

    fs::path folder_;
    Manifest manifest_;
    std::map<std::string, Record> migrated_;
    std::unordered_map<std::string, std::size_t> byKey_, byListedKey_;
};

/// As `StoredClass::record`, for a run that may not have finished.
std::optional<Record> readRecord(const fs::path& folder, const std::string& key);

}  // namespace assay
