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

        void describe(auto& field) {
            field("changed", changed);
            field("unread", unread);
        }
    };

    std::vector<OfAttempt> attempts;
    Overlay overlay;
    Strings missing;    ///< files that are asked for, and are in none of them
    Strings unused;     ///< the last attempt's files that are part of no answer
    Strings carried;    ///< files of the student's own naming that only earlier attempts had
    std::string basis;  ///< names the edition and the attempts that it was made from

    void describe(auto& field) {
        field("attempts", attempts);
        field("in_play", overlay.inPlay);
        field("answers", overlay.answers);
        field("missing", missing);
        field("unused", unused);
        field("carried", carried);
        field("basis", basis);
    }
};

/// Goes on from `earlier`, which must be of the first of these receipts in the same edition.
WorkSummary summariseWork(const Edition& edition, const fs::path& inbox, const Receipts& receipts,
                          const WorkSummary& earlier);

/// The files that a problem asks for, in words.
std::string filesAskedFor(const Problem& problem);

}  // namespace assay
