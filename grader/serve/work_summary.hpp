#pragma once

#include "course/inbox/inbox.hpp"
#include "serve/edition.hpp"

namespace assay {

/// What a student's attempts hold, as grading will read them. Nothing is built to find it.
struct WorkSummary {
    struct OfAttempt {
        Strings changed;  ///< the ids of the problems to which it brought a new answer
        Strings unread;   ///< a sentence on each file that could not be read
        Strings unused;   ///< source files that are part of no answer
    };

    std::vector<OfAttempt> attempts;
    Strings missing;  ///< files that are asked for, and are in none of them
};

WorkSummary summariseWork(const Edition& edition, const fs::path& inbox, const Receipts& receipts);

/// The files that a problem asks for, in words.
std::string filesAskedFor(const Problem& problem);

}  // namespace assay
