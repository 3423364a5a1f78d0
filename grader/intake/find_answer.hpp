#pragma once

#include <map>

#include "intake/submission.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// The text of the files that the assignment gives to students, by name.
struct TemplateFiles {
    std::map<std::string, std::string> provided;  ///< headers and code of which ours is always used
    std::map<std::string, std::string> stubs;
};

/// Picks the file that answers a problem, with the student's own helpers, and says what it assumed.
Answer findAnswer(const Submission& submission, const Problem& problem, const TemplateFiles& given);

}  // namespace assay
