#pragma once

#include <chrono>
#include <functional>

#include "model/evidence.hpp"
#include "model/limits.hpp"

namespace assay {

/// Whose code the runner holds.
enum class Subject {
    Submission,  ///< judged on budgets that derive from the calibration
    Reference    ///< run to make the calibration
};

inline Strings namesOf(Subject /*tag*/) { return {"submission", "reference"}; }

/// Where the reference's answers come from, for the checks that compare with it.
enum class ReferenceSource {
    OnRequest,  ///< the calibration; for any other answer, a check stops and asks to be run again
    Running,    ///< a runner of its own too
    RecordOnly  ///< the calibration alone, as in a kit
};

inline Strings namesOf(ReferenceSource /*tag*/) { return {"on-request", "running", "record-only"}; }

/// Asks which variant of an answer passes, and not why the others fail.
struct Screening {
    std::vector<int> variants;  ///< in the order in which they are tried
    std::uint64_t steps = 0;    ///< stands in for `step_floor`
    std::uint64_t work = 0;     ///< no further variant is begun after this much
    std::map<std::string, RandomCase> counterexamples;  ///< by check; each is tried first

    void describe(auto& field) {
        field("variants", variants);
        field("steps", steps);
        field("work", work);
        field("counterexamples", counterexamples);
    }
};

/// What the engine asks of a checker, as JSON on its standard input. The checker answers with a
/// line of JSON, a CheckOutcome, as each check ends.
struct CheckerJob {
    Strings checks;
    std::uint64_t seed = 0;
    Limits limits;
    std::uint64_t residentMb = 0;  ///< the most that the runner may hold, seen from outside
    Strings runner;                ///< the command that starts the sandboxed runner
    std::string scratch;           ///< the working folder of every call
    std::string data;              ///< a trusted folder whose tree is copied there; may be empty
    /// Whether student code shares the process that replies, and so can wreck it.
    bool runnerHoldsStudentCode = false;
    Subject subject = Subject::Submission;
    std::string calibration;  ///< for a submission, the file of the reference's outcomes
    bool recordCalls = false;
    std::string launch;  ///< how a student starts their program; empty if the problem is not one
    ReferenceSource referenceSource = ReferenceSource::OnRequest;
    Strings referenceRunner;
    std::string referenceScratch, referenceData;
    bool recordsSmallCases = false;  ///< in a calibration that is to stand in for the reference
    std::optional<Screening> screening;
    bool runnerSpellsCalls = false;  ///< the student's language is not that of the checks
    bool batchesCalls = false;
    bool runsCommands = false;  ///< the runner is a shell's, and counts no steps
    Strings ownFiles;           ///< the student's, by their paths in the project
    Seconds referenceSeconds;   ///< of its longest run in these checks
    /// No check is begun after this. It is for the harness, and is not sent.
    std::optional<std::chrono::steady_clock::time_point> deadline;
    /// With a deadline: is told what has been earned so far, as any check may outlast the time.
    std::function<void(Evidence)> reportEarned;

    bool isLimitedByTime() const { return runsCommands || limits.allowsProcesses(); }

    void describe(auto& field) {
        field("checks", checks);
        field("seed", seed);
        field("limits", limits);
        field("resident_mb", residentMb);
        field("runner", runner);
        field("scratch", scratch);
        field("data", data);
        field("runner_holds_student_code", runnerHoldsStudentCode);
        field("subject", subject);
        field("calibration", calibration);
        field("record_calls", recordCalls);
        field("reference_source", referenceSource);
        field("reference_runner", referenceRunner);
        field("reference_scratch", referenceScratch);
        field("reference_data", referenceData);
        field("records_small_cases", recordsSmallCases);
        field("launch", launch);
        field("screening", screening);
        field("runner_spells_calls", runnerSpellsCalls);
        field("batches_calls", batchesCalls);
        field("runs_commands", runsCommands);
        field("own_files", ownFiles);
        field("reference_seconds", referenceSeconds);
    }
};

}  // namespace assay
