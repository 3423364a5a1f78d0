#pragma once

#include <map>
#include <set>

#include "intake/submission.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// The path, and then what it may have been before each renaming by an LMS or a browser:
/// `a-2 (1).c`, `a-2.c`, `a.c`. Neither renames what is inside an archive.
Strings pathsBeforeRenaming(const std::string& path);

/// Tells `main-1.c`, which is `main.c` handed in again, from `part-1.c`, which is a file of its
/// own, where no list of names says which is which.
class RenamedFiles {
public:
    RenamedFiles(const Submission& submission, const Deliverable& deliverable);

    /// The same for all the versions of one file.
    std::string originalPath(const SubmittedSource& source) const;

    /// Whether a file that takes another's place is a new version of it beyond doubt.
    bool surelyReplaces(const SubmittedSource& newer, const SubmittedSource& older) const;

    /// Whether their names and attempts are those of two versions, though their code is not.
    bool mayReplace(const SubmittedSource& newer, const SubmittedSource& older) const;

private:
    using Names = std::set<std::string>;

    std::size_t sharedDefinitions(const SubmittedSource& one, const SubmittedSource& other) const;

    const Deliverable& deliverable_;
    /// The code files, by their paths without any marks of renaming.
    std::map<std::string, std::vector<const SubmittedSource*>> namesakes_;
    std::map<const SubmittedSource*, Names> definitions_;  ///< of those that have a namesake
    Names included_;                                       ///< file names, in lower case
};

}  // namespace assay
