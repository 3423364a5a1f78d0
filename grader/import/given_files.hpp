#pragma once

#include "import/draft.hpp"

/// Nothing of the solution's folder reaches students without a reason.
namespace assay::importing {

/// Whether a name or a path has a word that says students are not to see it.
bool saysHidden(const std::string& text);

/// Moves the handout, its pictures, and the code that the stubs and tests need, from the draft's
/// unplaced files to the provided ones.
void provideWhatIsNeeded(Draft& draft);

/// Puts the unplaced file that a check looked for where the check will find it. That of a hidden
/// check stays hidden. False if there is no such file, or it is there already.
bool placeSoughtFile(Draft& draft, DraftProblem& problem, const std::string& check, bool isHidden,
                     const std::string& sought);

/// Whether it is named as the sheet that sets the task.
bool isHandout(const std::string& path);

}  // namespace assay::importing
