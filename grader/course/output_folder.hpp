#pragma once

#include "course/stored_class.hpp"
#include "util/lock.hpp"

namespace assay {

/// The folder that `grade` and `merge` write, locked for as long as this exists. Every file is
/// replaced atomically, and the class's files come last, so a run can be killed and repeated.
/// The functions for one student may be called from any thread, for different students.
class OutputFolder {
public:
    /// Waits for any other run. Refuses a folder that holds another share of the class.
    OutputFolder(const fs::path& path, Shard shard);
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    /// Leaves no new folder behind if nothing was written to it.
    ~OutputFolder();

    /// Refuses an input that a run would write over.
    static void refuseToOverwrite(const fs::path& folder, const fs::path& input);

    const fs::path& path() const { return path_; }
    const std::optional<StoredClass>& previous() const { return previous_; }
    /// The student's record from before this run, even one that was interrupted.
    std::optional<Record> storedRecord(const Student& student) const;

    /// What earlier runs have learnt of the student, and of a team that they have joined since. A
    /// share's history is `carried`, and counts where this folder has none of its own.
    StudentHistory historyOf(const Student& student, const StudentHistory* carried = nullptr) const;
    /// Copies the handed-in files into sources/ too. None is removed, as a team-mate may need it.
    void writeRecord(Record record) const;

    /// Writes the code that was graded, and removes what is no longer this student's.
    void writeSources(const Student& student, const Result& result) const;
    void writeResult(const Result& result, const std::string& feedback) const;

    /// Moves to removed/ the files of students who have gone, and gives their keys. `renamed` are
    /// earlier keys of those who have not.
    Strings setAsideOthers(const Manifest& manifest,
                           const std::map<std::string, std::string>& renamed) const;

    /// Writes the class's files and the manifest. One that somebody else wrote or edited is moved
    /// to removed/ first, with a line in `notices`.
    void writeClassFiles(const std::map<std::string, std::string>& files, Manifest& manifest,
                         Strings& notices) const;

private:
    fs::path setAside(const fs::path& part) const;

    fs::path path_;
    bool isNew_;
    std::optional<FileLock> lock_;
    std::optional<StoredClass> previous_;
};

}  // namespace assay
