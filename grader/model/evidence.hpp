#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "assay/picture.hpp"
#include "model/doubt.hpp"

namespace assay {

/// A line of a student's file; line 0 when unknown.
struct Location {
    std::string file;
    int line = 0;

    bool operator==(const Location&) const = default;
    void describe(auto& field) {
        field("file", file);
        field("line", line);
    }
};

struct Diagnostic {
    Location location;
    std::string message;

    bool operator==(const Diagnostic&) const = default;
    void describe(auto& field) {
        field("location", location);
        field("message", message);
    }
};

/// A call in a form from which a program can repeat it.
struct RecordedCall {
    std::string function;
    std::string statement;     ///< C++
    std::string argumentsHex;  ///< wire format

    void describe(auto& field) {
        field("function", function);
        field("statement", statement);
        field("arguments", argumentsHex);
    }
};

enum class FailureKind {
    None,
    WrongAnswer,
    Interface,  ///< something is missing, or is not declared as the assignment declares it
    LeftoverState,
    Leak,
    Exception,
    Exit,
    Abort,
    Crash,
    MemoryError,
    UndefinedBehaviour,
    DataRace,
    StackOverflow,
    StepLimit,
    TimeLimit,
    OutOfMemory,
    Sleep,
    Blocked,
    Process,
    Disk,
    Garbled,
    Layout,  ///< a program's output differs only in white space
    Prompt,  ///< or only in its prompts
    Method,
    Growth,
    Analysis,
    UntrustedCount,
    Warnings,
    Tampering,  ///< the code disarms its tests, or calls the grader's own functions
    MissedBug,
};

inline Strings namesOf(FailureKind /*tag*/) {
    return split(
        "none wrong-answer interface leftover-state leak exception exit abort crash memory-error "
        "undefined-behaviour data-race stack-overflow step-limit time-limit out-of-memory sleep "
        "blocked process disk garbled layout prompt method growth analysis untrusted-count "
        "warnings tampering missed-bug",
        " ");
}

/// Something else that was seen of failing code, and may be the cause.
struct Clue {
    Location location;
    std::string message;
    std::uint64_t frame = 0;       ///< a code address, until it is turned into `location`
    bool onlyIfUnchecked = false;  ///< it is dropped if the line uses its call's result

    bool operator==(const Clue&) const = default;
    void describe(auto& field) {
        field.ifSet("location", location);
        field("message", message);
    }
};

/// The smallest failing input that was found, and what the code did with it.
struct Failure {
    FailureKind kind = FailureKind::None;
    std::string message;
    /// The linker's symbol, or the bound name, that the code lacks, until it is put into `message`.
    std::string missing;
    std::string counterexample;
    std::string
        callInChecks;      ///< the same as the checks spell it, if the student's language differs
    Strings earlierCalls;  ///< those whose state or results matter too
    std::string expected;
    std::string actual;
    std::string difference;  ///< lines on where long values differ, and on later calls that matter
    std::string output;
    Location location;
    std::vector<Picture> pictures;
    std::vector<std::uint64_t> frames;  ///< code addresses, until they are turned into `location`
    std::vector<RecordedCall> replay;   ///< only on request
    std::vector<Clue> clues;
    bool dependsOnUnset = false;  ///< it goes otherwise if variables start at zero; never stored
    std::vector<Diagnostic> findings;  ///< what a tool says of the student's lines

    /// The counterexample, spelt alike for every language.
    const std::string& commonCall() const {
        return callInChecks.empty() ? counterexample : callInChecks;
    }

    void describe(auto& field) {
        field.ifSet("kind", kind);
        field("message", message);
        field.ifSet("missing", missing);
        field.ifSet("counterexample", counterexample);
        field.ifSet("call_in_checks", callInChecks);
        field.ifSet("earlier_calls", earlierCalls);
        field.ifSet("expected", expected);
        field.ifSet("actual", actual);
        field.ifSet("difference", difference);
        field.ifSet("output", output);
        field.ifSet("location", location);
        field.ifSet("pictures", pictures);
        field.ifSet("frames", frames);
        field.ifSet("replay", replay);
        field.ifSet("clues", clues);
        field.ifSet("findings", findings);
    }
};

struct CostAtSize {
    int size = 0;
    std::uint64_t blocks = 0;
    std::uint64_t bytes = 0;
    std::uint64_t steps = 0;

    void describe(auto& field) {
        field("n", size);
        field("steps", steps);
        field("blocks", blocks);
        field("bytes", bytes);
    }
};

struct Growth {
    std::vector<CostAtSize> costs;
    double exponent = 0;
    bool copyingDominates = false;
    int stoppedAt = 0;  ///< the size at which the step budget ran out, if it did

    void describe(auto& field) {
        field("exponent", exponent);
        field.ifSet("copying_dominates", copyingDominates);
        field.ifSet("stopped_at", stoppedAt);
        field("rungs", costs);
    }
};

enum class Verdict { Passed, Failed, Error };

inline Strings namesOf(Verdict /*tag*/) { return {"passed", "failed", "error"}; }

/// The calls that a check made of the reference. The lists run in step.
struct ReferenceCalls {
    std::vector<std::uint64_t> inputHashes;
    std::vector<std::uint64_t> steps;
    std::vector<std::uint64_t> resultHashes;  ///< too short to give a result away

    bool operator==(const ReferenceCalls&) const = default;
    void describe(auto& field) {
        field("inputs", inputHashes);
        field("steps", steps);
        field("results", resultHashes);
    }
};

/// What the reference answered in a check that compares with it, by a hash of what it was asked.
/// With text for keys it would be a JSON object, whose reading takes quadratic time.
using RecordedAnswers = std::map<std::uint64_t, std::string>;

/// The part of a program's output with which it asks for input.
struct Prompt {
    std::size_t begin = 0, end = 0;
    std::size_t read = 0;  ///< how much of its input it had read by then

    bool operator==(const Prompt&) const = default;
    void describe(auto& field) {
        field("begin", begin);
        field("end", end);
        field("read", read);
    }
};

/// What the reference did on a case.
struct ReferenceRun {
    std::string outputHex;  ///< only where the case has no answer file, or there are prompts
    bool reachedEndOfInput = false;
    std::vector<Prompt> prompts;
    /// These three are only of a generated case.
    std::string inputHex;
    std::vector<std::int64_t> draws;
    std::uint64_t steps = 0;

    bool operator==(const ReferenceRun&) const = default;
    void describe(auto& field) {
        field.ifSet("output", outputHex);
        field("reached_end_of_input", reachedEndOfInput);
        field.ifSet("prompts", prompts);
        field.ifSet("input", inputHex);
        field.ifSet("draws", draws);
        field.ifSet("steps", steps);
    }
};

/// What running one variant of an answer showed, in the search for a near miss.
struct VariantTrial {
    int variant = 0;
    std::uint64_t work = 0;  ///< in steps, with an allowance for what takes time and no steps
    std::uint64_t longestCall = 0;  ///< in steps, of those that returned
    bool ranOut = false;
    std::vector<int> reached;  ///< the sites, if it was tracing
    int checksPassed = 0;
    int likeness = 0;  ///< in thousandths, of the wrong output that ended it to the right one

    void describe(auto& field) {
        field("variant", variant);
        field("work", work);
        field("longest_call", longestCall);
        field.ifSet("ran_out", ranOut);
        field.ifSet("reached", reached);
        field.ifSet("checks_passed", checksPassed);
        field.ifSet("likeness", likeness);
    }
};

/// What it takes to generate one case of a property again.
struct RandomCase {
    std::uint64_t firstSeed = 0;  ///< that of the property's first case, which identifies it
    std::uint64_t seed = 0;
    int size = 0;

    void describe(auto& field) {
        field("first_seed", firstSeed);
        field("seed", seed);
        field("size", size);
    }
};

/// The time that a run takes, where there are no steps to go by.
struct Seconds {
    double cpu = 0;   ///< of all its processes
    double idle = 0;  ///< in which none of them wants a core

    void raiseTo(const Seconds& other) {
        cpu = other.cpu > cpu ? other.cpu : cpu;
        idle = other.idle > idle ? other.idle : idle;
    }
    bool operator==(const Seconds&) const = default;
    void describe(auto& field) {
        field("cpu", cpu);
        field("idle", idle);
    }
};

/// Why a check was not run, where time is short. It then counts as failed.
enum class Skip { None, AfterFailure, OutOfTime };

struct CheckOutcome {
    std::string name;
    Verdict verdict = Verdict::Error;
    /// For an error, only its message. For steep growth, only the line that grows fastest.
    Failure failure;
    std::optional<Growth> growth;
    std::optional<Growth> referenceGrowth;
    bool measured = false;  ///< the verdict rests on counts from the student's process
    bool countsDoubted = false;
    std::uint64_t steps = 0;
    int skippedCases = 0;  ///< to stay within `step_surplus`; only a check that passed has any
    double limitUse = 0;   ///< the largest share of a step, heap or depth limit that a call took
    Strings notes;
    Doubts flags;
    unsigned events = 0;      ///< of all its calls, as bits of `protocol::Event`
    Strings absentFiles;      ///< that its runs looked for in vain
    ReferenceCalls calls;     ///< calibration only
    bool wroteFiles = false;  ///< calibration only
    bool leaks = false;       ///< calibration only: the test itself leaks

    std::string script;           ///< calibration only: the calls that can be sent in batches
    RecordedAnswers answers;      ///< calibration only
    bool needsReference = false;  ///< it stopped, to be run again beside the reference

    std::optional<ReferenceRun> referenceRun;  ///< calibration only
    std::size_t inputBytes = 0;                ///< of a stored case
    std::optional<VariantTrial> trial;
    std::optional<RandomCase> failedCase;     ///< as it was before shrinking
    Skip skip = Skip::None;                   ///< never stored
    std::vector<ReferenceRun> generatedRuns;  ///< calibration only
    /// Set if a program's results are right: all that is wrong, of layout, prompts and undefined
    /// behaviour.
    std::vector<FailureKind> soleFaults;
    std::optional<Failure> leak;  ///< of a whole program, which fails only a `no_leaks` criterion
    Seconds longestRun;           ///< only where runs are limited by time
    Strings programs;             ///< that its commands ran; kept only in a calibration
    bool isNamed = false;         ///< its name says what it is about; never stored

    bool mayEarnShare() const { return failure.kind == FailureKind::Layout || !soleFaults.empty(); }

    /// Of several failures, the one of lowest rank is shown: wrong results before lesser faults,
    /// and then the shortest input.
    std::pair<int, std::size_t> failureRank() const {
        if (skip != Skip::None) return {2, SIZE_MAX};
        const bool isInForm =
            failure.kind == FailureKind::Layout || failure.kind == FailureKind::Prompt;
        return {isInForm         ? 2
                : mayEarnShare() ? 1
                                 : 0,
                inputBytes > 0 ? inputBytes : failure.commonCall().size()};
    }

    void describe(auto& field) {
        field("name", name);
        field("verdict", verdict);
        field("failure", failure);
        field("growth", growth);
        field("reference_growth", referenceGrowth);
        field.ifSet("measured", measured);
        field.ifSet("counts_doubted", countsDoubted);
        field("steps", steps);
        field.ifSet("skipped_cases", skippedCases);
        field("limit_use", limitUse);
        field.ifSet("notes", notes);
        field.ifSet("flags", flags);
        field.ifSet("events", events);
        field.ifSet("absent_files", absentFiles);
        field.ifSet("calls", calls);
        field.ifSet("script", script);
        field.ifSet("answers", answers);
        field.ifSet("needs_reference", needsReference);
        field.ifSet("wrote_files", wroteFiles);
        field.ifSet("leaks", leaks);
        field("reference_run", referenceRun);
        field.ifSet("input_bytes", inputBytes);
        field("trial", trial);
        field("failed_case", failedCase);
        field.ifSet("generated_runs", generatedRuns);
        field.ifSet("sole_faults", soleFaults);
        field("leak", leak);
        field.ifSet("longest_run", longestRun);
        field.ifSet("programs", programs);
    }
};

/// A function, variable or class that several of a student's files define.
struct Duplicate {
    std::string name;
    std::string used;  ///< the file whose definition was run; empty if the build failed for it
    Strings others;

    bool operator==(const Duplicate&) const = default;
    void describe(auto& field) {
        field("name", name);
        field("used", used);
        field("others", others);
    }
};

/// What was seen of one answer to one problem. It holds no points, so new weights reuse it.
struct Evidence {
    std::string obstacle;  ///< why the code could not be run: the student's fault
    std::vector<Diagnostic> diagnostics;
    std::string error;  ///< why it could not be examined: the grader's fault
    std::vector<CheckOutcome> checks;
    Strings notes;  ///< what was assumed to build it
    std::map<std::string, std::string> provenance;
    std::vector<Duplicate> duplicates;
    std::vector<Diagnostic> forbidden;  ///< what it uses, although the problem forbids that
    Doubts flags;

    void describe(auto& field) {
        field.ifSet("obstacle", obstacle);
        field.ifSet("diagnostics", diagnostics);
        field.ifSet("error", error);
        field("checks", checks);
        field.ifSet("notes", notes);
        field("provenance", provenance);
        field.ifSet("duplicates", duplicates);
        field.ifSet("forbidden", forbidden);
        field.ifSet("flags", flags);
    }
};

}  // namespace assay
