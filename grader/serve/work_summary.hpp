#pragma once

#include "course/inbox/inbox.hpp"
#include "course/work_so_far.hpp"
#include "serve/edition.hpp"

namespace assay {

/// What a student's attempts hold, as grading will read them. Nothing is built to find it.
struct WorkSummary {
    struct OfAttempt {
        Strings changed;  ///< the ids of the problems to which it brought a new answer
        Strings unread;   ///< a sentence on each file that could not be read
    };

    std::vector<OfAttempt> attempts;
    Overlay overlay;
    Strings missing;  ///< files that are asked for, and are in none of them
    Strings unused;   ///< the last attempt's files that are part of no answer
    Strings carried;  ///< files of the student's own naming that only earlier attempts had
};

/// Goes on from `earlier`, which must be of the first of these receipts in the same edition.
WorkSummary summariseWork(const Edition& edition, const fs::path& inbox, const Receipts& receipts,
                          const WorkSummary& earlier);

/// The files that a problem asks for, in words.
std::string filesAskedFor(const Problem& problem);

}  // namespace assay
