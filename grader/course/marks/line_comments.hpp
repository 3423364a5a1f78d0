#pragma once

#include "course/marks/change.hpp"
#include "course/record.hpp"

/// A comment on a line follows that line into another version of the answer.
namespace assay {

/// Where a line, counted from 1, is in the new text; empty if more than its spacing has changed.
std::optional<std::int64_t> followLine(const std::string& before, const std::string& after,
                                       std::int64_t line);

struct EarlierComment {
    Change made;
    std::optional<Change>
        carried;  ///< as it would be made on this answer; empty if its line has gone
};

/// The comments on lines of other answers to this problem, unless this answer has them too. A null
/// answer is one that was not handed in.
std::vector<EarlierComment> earlierLineComments(const ChangeLog& log, const Record& record,
                                                const std::string& problem, const Version* answer);

}  // namespace assay
