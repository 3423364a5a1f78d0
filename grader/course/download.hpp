#pragma once

#include "intake/submission.hpp"
#include "model/result.hpp"
#include "util/timestamp.hpp"

namespace assay {

enum class Lms { None, Canvas, Moodle, Blackboard, Brightspace, Gradescope };

inline Strings namesOf(Lms /*tag*/) {
    return {"plain", "Canvas", "Moodle", "Blackboard", "Brightspace", "Gradescope"};
}

/// One student's latest attempt.
struct Handin {
    Identity student;
    std::vector<StoredFile> files;
    std::optional<Timestamp> time;
    bool markedLate = false;  ///< the LMS says so, without saying by how much
    bool missing = false;     ///< on the roster, with nothing handed in
    Strings notes;
    Strings flags;
};

struct Download {
    Lms lms = Lms::None;
    std::vector<Handin> handins;
    Strings unassigned;  ///< files that belong to nobody
};

/// Reads an LMS download or a folder of submissions, zipped or not. An archive is unpacked into
/// `scratch`, under made-up names. Anything inside `ignored` is left out.
Download readDownload(const fs::path& source, const fs::path& scratch, const fs::path& ignored);

/// Makes the keys safe as file names and unique, and sorts by them.
void settleKeys(std::vector<Handin>& handins);

}  // namespace assay
