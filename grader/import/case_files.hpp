#pragma once

#include "import/course_folder.hpp"

namespace assay::importing {

/// A stored case, under whatever names the course gave its files.
struct FoundCase {
    std::string name;    ///< its path, without the ending or a folder that only says "input"
    std::string origin;  ///< the input's path
    Files parts;         ///< by Assay's endings, such as ".in"
};

/// Takes each input out of `files`, with its answer and its other parts. A file that the
/// program's code names is also put in the case's folder, or expected there afterwards; without an
/// answer it is only data. So is whatever the `suite` names.
std::vector<FoundCase> takeCases(Files& files, const Files& suite = {});

/// Takes each N.run out of `files`, with its N.out, N.err, N.rc and N.pre. Its other files, such as
/// N.in, are only data, and go to `data`.
std::vector<FoundCase> takeCommandLineCases(Files& files, Files& data);

}  // namespace assay::importing
