#pragma once

#include "assay/input_range.hpp"
#include "assay/program_run.hpp"
#include "calls/budget.hpp"
#include "calls/caller.hpp"
#include "calls/prompt_comparison.hpp"
#include "checker/blame.hpp"
#include "checker/input_files.hpp"
#include "checker/mirror.hpp"
#include "checker/objects.hpp"
#include "model/checker_job.hpp"

namespace assay {

/// Whether output that differs only in white space, or only in its prompts, fails a case.
enum class LesserFault { Judged, Overlooked };

struct CheckOptions {
    LesserFault spacing = LesserFault::Judged, prompts = LesserFault::Judged;
    /// Has the check end at this case's property, with that case alone. Unless it fails there or
    /// earlier, the check is an error.
    std::optional<RandomCase> onlyCase;
    /// Lets the check leave cases out to stay within `step_surplus`.
    bool maySkipCases = false;
};

/// The state behind the check-writing API: the check under way, its budget and its case. That API
/// is free functions, so they find the one session through `current`.
class Session {
public:
    /// `reference` is the runner that holds the reference, if there is one.
    Session(const CheckerJob& job, Runner& runner, Runner* reference = nullptr);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    static bool exists();
    static Session& current();

    /// Throws GraderError if this machine cannot run the student's code at all.
    void tryRunner();

    /// Nothing of an earlier check carries over. `reference` is null while calibrating.
    void beginCheck(const std::string& name, const CheckOutcome* reference,
                    const CheckOptions& options = {});
    CheckOutcome endCheck();
    const CheckOptions& options() const { return check_.options; }

    /// Starts a case of a property, with fresh data and with `outerFiles`, those that the check
    /// wrote before the property began.
    void beginCase(const InputFiles& outerFiles);
    const InputFiles& inputFiles() const { return check_.inputFiles; }
    void putFile(InputFile file);
    std::optional<std::string> contentOf(const std::string& path);

    /// Gives a whole program a fresh folder, with the check's files and these. Within a
    /// `OneProgram`, it keeps what earlier runs left.
    void prepareRun(const std::vector<InputFile>& files);

    /// While calibrating, notes the prompts of the run that has just printed this.
    void recordPrompts(std::string_view printed);
    /// The results differ unless `actual` is all that the last run printed.
    PromptComparison compareBeyondPrompts(std::string_view actual, std::string_view expected,
                                          const OutputRules& rules);

    /// Throws CaseFailed unless the call returns.
    void call(detail::Call call, const std::function<void(wire::Reader&)>& receive);
    void beginProgram() { isolation_ = protocol::Isolation::Start; }
    void endProgram() { isolation_ = protocol::Isolation::Alone; }
    bool isInProgram() const { return isolation_ != protocol::Isolation::Alone; }
    /// Whether all of the calls returned. One that did not is forgiven.
    bool attempt(const std::function<void()>& calls);
    /// Undoes the failure of a call.
    void forgive() { thisCase() = {}; }
    /// Adds what the calls cost to `cost`, and marks the check as one about method.
    void measure(Cost& cost, const std::function<void()>& calls);
    void withoutCounting(const std::function<void()>& calls);
    void noteGrowth(Growth growth) { check_.outcome.growth = std::move(growth); }
    const std::optional<Growth>& referenceGrowth() const { return check_.outcome.referenceGrowth; }
    /// What it takes to repeat the last call.
    History lastCall() const { return caller_.history(); }
    /// Repeats the calls with a trap in the last, and notes the line at which that springs.
    void noteSteepestLine(History calls, Trap trap);

    /// Compares each call that `calls` makes with the reference's.
    void withMirror(const Mirror& mirror, const std::function<void()>& calls);
    /// Says what the check can do with the results of `calls`.
    void withResults(ScriptWriter::Result result, const std::function<void()>& calls);
    /// Says that no result so far has shaped the next call.
    void noteUnrelatedCase() { check_.script.joinNext(); }
    /// The hashes of the inputs that the reference has had in this check; empty when grading.
    const std::vector<std::uint64_t>& inputsSoFar() const {
        return check_.outcome.calls.inputHashes;
    }
    /// Tests what `noteUnrelatedCase` assumed. `again` repeats some cases, and unless it gives the
    /// reference the same `inputs`, the check is never batched.
    void confirmUnrelatedCases(const std::vector<std::uint64_t>& inputs,
                               const std::function<void()>& again);
    /// Makes calls of the reference that are kept out of the script, as no answer is sent them.
    void outsideScript(const std::function<void()>& calls);
    bool hasMirrored() const { return check_.validCalls > 0; }

    detail::Handle nextObject();
    void destroyLater(detail::Call call) { check_.objects.toDestroy.push_back(std::move(call)); }
    /// Runs the destructors that were put off; after a failure, only forgets the objects.
    void destroyObjects();
    /// What the last call left allocated; if it was an object's, what they all did.
    std::int64_t keptHeap();

    void noteFailedCase(RandomCase failed) { check_.outcome.failedCase = failed; }
    /// False for a measurement, or a program that spans cases, as those need every case.
    bool maySkipCases() const {
        return options().maySkipCases && !check_.outcome.measured && !check_.referenceMeasures &&
               !isInProgram();
    }
    /// Uses up the case's seed, so that later cases are the same as without the skip.
    void skipCase() {
        ++check_.seed;
        ++check_.outcome.skippedCases;
    }
    /// Whether a call threw CaseFailed only to leave out the rest of the check.
    bool endedEarly() const { return check_.endedEarly; }

    bool isInProperty() const { return check_.propertyDepth > 0; }
    void runInProperty(const std::function<void()>& body);
    struct InputHints {
        std::vector<std::int64_t> numbers;
        Strings texts;
        std::vector<double> decimals;
        any_input::Range range = any_input::Range::Any;
    };
    InputHints& inputHints() { return check_.inputHints; }

    /// Fails the case, unless it has failed already.
    void noteFailure(const std::string& message, std::optional<Comparison> comparison = {},
                     FailureKind kind = FailureKind::WrongAnswer);
    /// Likewise, for what the last call left allocated.
    void noteLeak(const std::string& message);
    /// Likewise, from the text of a GoogleTest or RapidCheck assertion.
    void noteAssertion(const std::string& text);
    /// As the student's language has it. This ends the program, so it is for a case that fails.
    std::string spellException(const std::string& type);
    /// Records that the check itself, or the machine, is at fault.
    void noteFault(const std::string& text);
    bool hasFault() const { return !check_.fault.empty(); }

    const CheckerJob& job() const { return job_; }
    Case& thisCase() { return check_.thisCase; }
    Budget& budget() { return check_.budget; }
    std::uint64_t seed() const { return check_.seed; }
    std::uint64_t nextSeed() { return check_.seed++; }
    void setSeed(std::uint64_t seed) { check_.seed = seed; }
    std::size_t bytesSent() const { return check_.bytesSent; }

private:
    struct Check {
        Budget budget;
        std::uint64_t seed = 0;
        const ReferenceCalls* reference = nullptr;
        const std::vector<ReferenceRun>* referenceRuns = nullptr;  ///< those with prompts
        std::size_t runsTyped = 0;
        bool referenceWroteFiles = false;
        bool referenceMeasures = false;
        CheckOutcome outcome;
        Case thisCase;
        InputFiles inputFiles;
        std::string fault;
        Cost* meter = nullptr;  ///< where calls add their cost, during `measure`
        std::size_t callCount = 0;
        std::size_t costlyExamples = 0;  ///< calls outside properties that took some surplus
        bool endedEarly = false;
        std::size_t bytesSent = 0;
        int failuresForgiven = 0;
        Objects objects;
        const Mirror* mirror = nullptr;
        std::size_t validCalls = 0, invalidCalls = 0;  ///< by the reference, under a mirror
        int propertyDepth = 0;
        InputHints inputHints;
        CheckOptions options;
        ScriptWriter script;
        ScriptWriter::Result results = ScriptWriter::Result::HandedOn;
    };

    struct TypedRun {
        program_run::Input input;
        std::string output;
        std::vector<InputWait> waits;

        Dialogue dialogue() const {
            return {input.input, output, waits, !input.args.empty() || !input.files.empty()};
        }
    };

    std::optional<TypedRun> typeLastRun(std::string_view printed);
    void endIfExampleIsUnaffordable();
    void makeCall(detail::Call call, const std::function<void(wire::Reader&)>& receive);
    ReferenceAnswer askReference(const detail::Call& call);
    void endProgramOfObjects();
    std::uint64_t inputHash(const detail::Call& call) const;
    static std::uint64_t resultHash(const Reply& reply);
    Reply send(const detail::Call& call, std::uint64_t input);
    bool countsLookFalse(const detail::Call& call, const Reply& reply);
    Likeness compareWithReference(const MadeCall& made) const;
    std::optional<std::string> spellInRunner(const std::string& function, const std::string& usual,
                                             const std::string& arguments);
    std::string spellForStudent(const detail::Call& call);
    Failure describeFailure();
    std::vector<std::uint64_t> traceLeak();
    /// A failure of the machine in `action` makes the check an error.
    void guarded(const std::function<void()>& action);

    const CheckerJob& job_;
    Runner& runner_;
    Caller caller_;
    Oracle oracle_;
    protocol::Isolation isolation_ = protocol::Isolation::Alone;
    Check check_;
};

}  // namespace assay
