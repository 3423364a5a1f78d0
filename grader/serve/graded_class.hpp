#pragma once

#include "course/decisions.hpp"
#include "course/inbox/accounts.hpp"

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
    /// Empty unless the mark is ready, and complete.
    std::optional<Result> finalResultOf(const std::string& account) const;
    bool hasGraded(const std::string& account, const Attempt& attempt) const;
    fs::path feedbackOf(const std::string& account) const;

private:
    const StudentHistory* historyOf(const std::string& account) const;

    fs::path folder_;
    Manifest manifest_;
    std::map<std::string, std::size_t> histories_;  ///< by account
};

}  // namespace assay
