#pragma once

#include "engine/grader.hpp"
#include "import/draft.hpp"

namespace assay::importing {

/// A draft as an assignment's folder, in which it can be tried.
class DraftFolder {
public:
    DraftFolder(Draft& draft, fs::path root, const GraderOptions& options)
        : draft_(draft), root_(std::move(root)), options_(options) {}

    Draft& draft() const { return draft_; }
    const fs::path& root() const { return root_; }
    const GraderOptions& options() const { return options_; }

    /// Makes the folder hold the draft as it is now, and nothing else.
    void save();
    /// For the folder as it was last saved.
    Grader& grader();

    std::vector<OfferedCheck> offeredTo(std::size_t problem);
    /// What the checks make of the reference's or the template's files.
    Evidence examineOwn(std::size_t problem, const char* folder);

private:
    Files emptied(const Strings& paths) const;
    Files contents() const;

    Draft& draft_;
    fs::path root_;
    const GraderOptions& options_;
    Files saved_;
    std::unique_ptr<Grader> grader_;
};

/// Why nothing could be run; empty if it could.
std::string obstacleIn(const Evidence& evidence);

/// A reason, cut to what a list can hold.
std::string inBrief(const std::string& reason);

}  // namespace assay::importing
