#pragma once

#include "harness/like_reference/recording.hpp"

namespace assay::sequences {

enum class Fate {
    NotRun,
    Passed,
    Differs,  ///< which an earlier call may have caused
    Threw,
    Disabled  ///< its member is missing, or too costly to call again
};

/// How an answer fared in each step of each sequence.
using Fates = std::vector<std::vector<Fate>>;

struct StepAt {
    std::size_t sequence = 0, step = 0;
    auto operator<=>(const StepAt&) const = default;
};

/// Why a member fails.
struct Charge {
    StepAt at;
    /// The member itself did nothing wrong, but could not be tried, as the one at `at` fails.
    bool isUnproven = false;
};

/// The members that fail, by their indices. A fault costs the member that has it, and those that
/// cannot be seen to work without that one.
std::map<int, Charge> findCulprits(const Recording& recording, const Fates& fates);

}  // namespace assay::sequences
