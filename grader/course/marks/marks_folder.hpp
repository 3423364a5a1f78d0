#pragma once

#include "course/marks/marks.hpp"
#include "course/marks/marks_file.hpp"

namespace assay {

/// OUT/marks/. Every file at any depth counts, so an assistant's folder can be copied into it.
/// It has a lock of its own, and can be written while a regrade holds the output folder.
class MarksFolder {
public:
    explicit MarksFolder(const fs::path& output) : path_(output / "marks") {}

    /// Reads the files that have changed, and tells whether any has. A faulty one is an InputError.
    bool refresh();

    /// What was read, given to the students whom the files name.
    Marks marksOf(const std::vector<Student>& students) const;

    /// Adds these changes to their files: all or none of them, even if the process is killed.
    void save(const std::vector<MarksFile>& additions);

    /// Adds the changes that another output folder holds.
    void absorb(const fs::path& output);

private:
    struct Held {
        std::string stamp;  ///< changes whenever the file does
        MarksFile file;
    };

    void finishInterruptedSave();
    void replaceFile(const fs::path& place, const std::string& text) const;

    fs::path path_;
    std::map<std::string, Held> files_;
    Strings unread_;
};

/// The marks in an output folder, for these students.
Marks readMarks(const fs::path& output, const std::vector<Student>& students);

}  // namespace assay
