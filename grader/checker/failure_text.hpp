#pragma once

#include "checker/blame.hpp"
#include "model/checker_job.hpp"

namespace assay {

/// Writes a call in the student's language.
using Speller = std::function<std::string(const detail::Call&)>;

/// Writes up a failed case: the calls as they can be pasted, the reason and the pictures.
Failure failureOf(const Case& failed, const Blame& blame, const CheckerJob& job,
                  const Speller& spellForStudent);

}  // namespace assay
