#pragma once

#include "model/evidence.hpp"
#include "model/limits.hpp"

namespace assay {

/// What the engine asks of a checker, as JSON on its standard input. The checker answers with a
/// line of JSON, a CheckOutcome, as each check ends. If the code cannot be loaded for want of a
/// definition, the only line is a nameless outcome whose message names it.
struct CheckerJob {
    Strings checks;
    std::uint64_t seed = 0;
    Limits limits;
    std::uint64_t residentMb = 0;  ///< the most that the runner may hold, seen from outside
    Strings runner;                ///< the command that starts the sandboxed runner
    std::string scratch;
    /// Whether student code shares the process that replies, and so can wreck it.
    bool runnerHoldsStudentCode = false;
    /// The file of the reference's outcomes, from which budgets derive. Empty when the runner
    /// holds the reference itself.
    std::string calibration;
    bool recordCalls = false;

    void describe(auto& field) {
        field("checks", checks);
        field("seed", seed);
        field("limits", limits);
        field("resident_mb", residentMb);
        field("runner", runner);
        field("scratch", scratch);
        field("runner_holds_student_code", runnerHoldsStudentCode);
        field("calibration", calibration);
        field("record_calls", recordCalls);
    }
};

}  // namespace assay
