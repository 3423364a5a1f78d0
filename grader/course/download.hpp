#pragma once

#include <functional>

#include "course/attempt.hpp"

namespace assay {

/// All that one student or team handed in.
struct Handin {
    Sender sender;
    std::vector<Attempt> attempts;  ///< the earliest first
    bool isStandIn =
        false;  ///< from an earlier run; counts only for a student who has no newer one
};

struct Download {
    Lms lms = Lms::None;
    std::vector<Handin> handins;
    Strings unassigned;  ///< files that belong to nobody
};

/// How much of a name and an id a roster knows, where a file's name can be split in several ways.
enum class Recognition { None, Id, Name, Both };
using Recognise = std::function<Recognition(const std::string& name, const std::string& id)>;

/// Reads an LMS download or a folder of submissions, zipped or not. An archive is unpacked into
/// `scratch`, under made-up names. Anything inside `ignored` is left out.
Download readDownload(const fs::path& source, const fs::path& scratch, const fs::path& ignored,
                      const Recognise& recognise);

/// Whether a file that belongs to nobody could be somebody's work, unlike an index or a class list.
bool couldBeWork(const std::string& path);

}  // namespace assay
