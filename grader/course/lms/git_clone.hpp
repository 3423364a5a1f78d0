#pragma once

#include "course/attempt.hpp"

namespace assay {

/// A clone's last commit up to the deadline, and its newest if that is later, as attempts whose
/// files are in `scratch`. Only objects are read: no hook, filter or command of the clone's runs.
/// A clone that is damaged or past a limit is an InputError.
std::vector<Attempt> commitsAround(const fs::path& gitFolder, Instant deadline,
                                   const fs::path& scratch);

/// Empty if the clone has no commit that can be read.
std::optional<Timestamp> timeOfNewestCommit(const fs::path& gitFolder);

}  // namespace assay
