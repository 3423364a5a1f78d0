#pragma once

#include "model/doubt.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace assay {

/// A file on disk, under the name that the student gave it.
struct StoredFile {
    std::string path;
    fs::path location;        ///< empty for a link or a device, which is never opened
    std::int64_t upload = 0;  ///< larger for a later upload, where the download tells
};

/// The files under a folder, sorted, without clutter such as `.git`. Links are not followed.
std::vector<StoredFile> listFolder(const fs::path& folder, std::size_t limit);

struct SubmittedSource {
    std::string path;
    std::string text;
    std::string encoding;  ///< empty for plain UTF-8
    std::int64_t upload = 0;
    std::size_t attempt = 0;  ///< where several are read together, a later one's files win
    bool isBinary = false;    ///< its text only stands in for it
};

/// One student's source files in memory, with archives opened and text decoded.
struct Submission {
    std::vector<SubmittedSource> sources;
    Strings otherFiles;
    Doubts refusals;  ///< what was left unread, and why
};

/// Code is always read. `documents` are the names, or globs of them, of other files that are
/// wanted.
Submission readSubmission(const std::vector<StoredFile>& files, const Strings& documents = {});

/// Reads a folder, an archive or a single file. Throws InputError if none of it could be read.
Submission readSubmission(const fs::path& path, const Strings& documents = {});

}  // namespace assay
