#pragma once

#include "course/decisions.hpp"
#include "course/inbox/inbox.hpp"

namespace assay {

/// What the output folder of `assay grade` says of the students of an inbox.
class GradedClass {
public:
    /// Of no folder.
    GradedClass() = default;
    /// One that holds no run, or that of another assignment, is an InputError.
    GradedClass(const fs::path& folder, const std::vector<Account>& accounts, const Rubric& rubric);

    const fs::path& folder() const { return folder_; }
    bool isPublished() const { return manifest_.rules.published; }

    /// The instructor's extension, choice of attempt and days late, for the record of an account.
    Decisions decisionsFor(Record record) const;
    /// Empty unless the mark is ready, is for all that is served, and is not for other attempts.
    std::optional<Result> finalResultOf(const std::string& account, const Receipts& attempts) const;
    /// The id of the latest attempt that the mark is for; empty if there is none.
    std::string countedAttemptOf(const std::string& account) const;
    bool hasGradedAll(const std::string& account, const Receipts& attempts) const;
    /// Whether work of theirs came by another way, such as `--add`.
    bool hasOtherWork(const std::string& account) const;
    fs::path feedbackOf(const std::string& account) const;

private:
    struct Graded {
        std::size_t history = 0;  ///< its position in the manifest
        std::vector<std::int64_t> uploads;
        bool hasOtherWork = false;
    };

    const Graded* find(const std::string& account) const;
    const StudentHistory* historyOf(const std::string& account) const;

    fs::path folder_;
    Manifest manifest_;
    bool coversAll_ = true;
    std::map<std::string, Graded> students_;  ///< by account
};

}  // namespace assay
