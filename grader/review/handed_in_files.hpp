#pragma once

#include "review/reviewed_class.hpp"
#include "web/messages.hpp"

namespace assay {

/// A file that a student handed in, or one in an archive that they did.
struct HandedInFile {
    std::string id;  ///< its place among the student's files; never a path
    std::string path;
    std::size_t attempt = 0;
    std::size_t size = 0;
    std::string start;  ///< its first bytes; all of them, if it is small

    bool isImage() const;
    bool isText() const;
};

/// Those that are not shown as graded code. Only copies under the folder's sources/ are read.
std::vector<HandedInFile> otherFilesOf(const StudentWork& work, const fs::path& folder);

/// As plain text, a raster image or a download, whatever it is called. An unknown id is an
/// InputError.
WebReply serveHandedInFile(const StudentWork& work, const fs::path& folder, const std::string& id);

}  // namespace assay
