#pragma once

#include "serve/desk.hpp"

namespace assay {

/// Where a student stands, in the words that their page and `curl` both use.
class StudentStatus {
public:
    enum class Completeness { Nothing, Part, All };

    /// Both must outlive it.
    StudentStatus(const StudentState& state, Desk& desk);

    Completeness completeness() const;
    /// Whether they have handed in.
    std::string headline() const;
    /// What they must know of their last attempt: its time, and what is missing or unread.
    Strings details() const;
    /// Empty if there is none.
    std::string deadline() const;
    /// Until work is late; negative if it is.
    std::optional<std::int64_t> secondsLeft() const;

    std::string timeOf(std::size_t attempt) const;
    /// Such as "2 days late"; empty if it was on time.
    std::string latenessOf(std::size_t attempt) const;
    /// Such as "counts"; empty if nothing will be graded from it.
    std::string countingOf(std::size_t attempt) const;
    std::string countingRule() const;
    /// Whether only the published mark will tell which attempt counts.
    bool bestCounts() const { return eligible_.size() > 1; }

    /// Why an attempt has no report, or what must be said beside the one that it has.
    std::string noteOnCheck(std::size_t attempt, const Checks::Status& check) const;

    struct FinalMark {
        std::string text;
        bool hasFeedback = false;
    };
    /// Empty until the instructor publishes.
    std::optional<FinalMark> finalMark() const;

private:
    std::string shown(Instant moment) const;
    bool isExtended() const;
    bool hasOtherWork() const;
    /// Whether the last upload was unreadable, or of no use although it had files to offer.
    bool lastUploadMissed() const;

    const StudentState& state_;
    Desk& desk_;
    Rules rules_;
    Record record_;
    Decisions decided_;
    std::vector<std::size_t> eligible_;
};

}  // namespace assay
