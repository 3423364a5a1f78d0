#include "checker/session.hpp"

#include "calls/judge_run.hpp"
#include "checker/assertion.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/scope_exit.hpp"

namespace assay {
namespace {

using protocol::Isolation;

Session* currentSession = nullptr;

// Even a loop of nothing but library calls takes well under 300 ns a step.
bool tookTooLongForItsSteps(const detail::Call& call, const Reply& reply) {
    // What a program reads and prints takes time and no steps.
    const std::size_t streamed =
        call.function == protocol::programFunction ? call.arguments.size() + reply.value.size() : 0;
    return reply.userSeconds >
           0.3 + 300e-9 * static_cast<double>(reply.cost.steps() + reply.loadSteps + streamed);
}

void addCost(Cost& total, const Cost& cost) {
    total.blocks += cost.blocks;
    total.bytes += cost.bytes;
    total.peakHeap = std::max(total.peakHeap, cost.peakHeap);
    total.forksWhileLoading = std::max(total.forksWhileLoading, cost.forksWhileLoading);
    for (const HotSpot& more : cost.hotSpots) {
        if (HotSpot* known = findBy(total.hotSpots, &HotSpot::place, more.place)) {
            known->count += more.count;
        } else {
            total.hotSpots.push_back(more);
        }
    }
    for (const Recursion& more : cost.recursion) {
        if (Recursion* known = findBy(total.recursion, &Recursion::function, more.function)) {
            *known = {more.function, known->calls + more.calls, std::max(known->depth, more.depth),
                      known->forks + more.forks};
        } else {
            total.recursion.push_back(more);
        }
    }
}

}  // namespace

Session::Session(const CheckerJob& job, Runner& runner, Runner* reference)
    : job_(job),
      runner_(runner),
      caller_(runner),
      oracle_(reference, job.limits),
      check_{Budget(job.limits, nullptr)} {
    currentSession = this;
}

Session::~Session() { currentSession = nullptr; }

bool Session::exists() { return currentSession != nullptr; }

Session& Session::current() {
    if (!exists()) throw GraderError("a student's function was called outside a check");
    return *currentSession;
}

void Session::tryRunner() {
    // One step is enough: linking comes before any of the student's code runs.
    caller_.call({Isolation::Alone, "", "", {1, 30, 1, true}});
}

void Session::beginCheck(const std::string& name, const CheckOutcome* reference,
                         const CheckOptions& options) {
    runner_.tidy();
    isolation_ = Isolation::Alone;
    const ReferenceCalls* calls = reference != nullptr ? &reference->calls : nullptr;
    check_ = {Budget(job_.limits, calls),
              Hasher().add(std::to_string(job_.seed)).add(name).number(), calls};
    check_.options = options;
    check_.outcome.name = name;
    oracle_.beginCheck(reference != nullptr ? &reference->answers : nullptr);
    caller_.expect(readScript(reference != nullptr && job_.batchesCalls ? reference->script : ""));
    if (reference == nullptr) return;
    check_.outcome.referenceGrowth = reference->growth;
    check_.referenceRuns = &reference->generatedRuns;
    check_.referenceWroteFiles = reference->wroteFiles;
    check_.referenceMeasures = reference->measured;
}

CheckOutcome Session::endCheck() {
    CheckOutcome& outcome = check_.outcome;
    try {
        destroyObjects();
    } catch (const CaseFailed&) {
        // The failure is already recorded in the case.
    }
    if (check_.reference == nullptr) {
        outcome.answers = oracle_.fresh();
        outcome.script = check_.script.script();
        constexpr std::size_t mostInvalidForEachValid = 4;
        if (check_.invalidCalls > mostInvalidForEachValid * check_.validCalls) {
            noteFault(
                format("the reference crashes on {} of its {} inputs, or takes over a tenth "
                       "of a limit; give it generators that make valid ones",
                       check_.invalidCalls, check_.invalidCalls + check_.validCalls));
        }
    }
    if (check_.callCount == 0) noteFault("it never calls the student's code");
    if (thisCase().failed() && check_.referenceWroteFiles && !runner_.allowsWriting())
        noteFault(cannotWrite);
    try {
        if (!hasFault() && thisCase().failed() && !job_.screening)
            outcome.failure = describeFailure();
    } catch (const std::exception& error) {
        noteFault(std::string("describing its failure threw: ") + error.what());
    }
    outcome.verdict = hasFault()            ? Verdict::Error
                      : thisCase().failed() ? Verdict::Failed
                                            : Verdict::Passed;
    if (hasFault())
        outcome.failure.message = "check " + outcome.name + " could not run: " + check_.fault;
    raiseFlags(outcome);
    return outcome;
}

void Session::noteFault(const std::string& text) {
    if (!hasFault()) check_.fault = text;
}

void Session::noteFailure(const std::string& message, std::optional<Comparison> comparison,
                          FailureKind kind) {
    Case& failing = thisCase();
    if (failing.failed()) return;
    if (failing.calls.empty())
        return noteFault("it failed before calling the student's code: " + message);
    failing.state = Case::State::AssertionFailed;
    failing.message = message;
    failing.kind = check_.outcome.measured && !comparison && kind == FailureKind::WrongAnswer
                       ? FailureKind::Method
                       : kind;
    failing.comparison = std::move(comparison);
}

void Session::noteLeak(const std::string& message) {
    if (thisCase().failed()) return;
    noteFailure(message, {}, FailureKind::Leak);
    thisCase().leakingCalls = caller_.history();
}

void Session::noteAssertion(const std::string& text) {
    if (thisCase().failed()) return;
    const Assertion assertion = parseAssertion(text);
    std::optional<Comparison> comparison;
    if (!assertion.left.empty()) {
        comparison = {[left = assertion.left] { return left; },
                      [right = assertion.right] { return right; }, 0, contains(text, "student::"),
                      true};
    }
    noteFailure(assertion.sentence, comparison);
}

void Session::guarded(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        noteFault(error.what());
        throw CaseFailed();
    }
}

std::uint64_t Session::inputHash(const detail::Call& call) const {
    Hasher hasher;
    hasher.add(call.function).add(call.arguments);
    // An object's state is part of the input.
    if (check_.objects.alive > 0) hasher.add(std::to_string(check_.objects.lastInput));
    if (const std::string files = check_.inputFiles.hash(); !files.empty()) hasher.add(files);
    return hasher.number() >> 24;
}

std::uint64_t Session::resultHash(const Reply& reply) {
    return Hasher().add(reply.value).number() >> 54;
}

Reply Session::send(const detail::Call& call, std::uint64_t input) {
    const Allowance allowance =
        budget().allow(input, call.arguments.size() + check_.inputFiles.bytes());
    const Request request{isolation_, call.function,           call.arguments,
                          allowance,  check_.meter != nullptr, call.signatureHash};
    Reply reply = caller_.call(request);
    const std::uint64_t surplusBefore = budget().surplus();
    budget().charge(reply);
    if (!isInProperty() && budget().surplus() > surplusBefore) ++check_.costlyExamples;
    thisCase().provisional =
        allowance.reduced && (reply.ending == Ending::OverBudget || mayBeMachinesFault(reply));
    check_.bytesSent += call.arguments.size();

    CheckOutcome& outcome = check_.outcome;
    recordRun(reply, allowance, job_.limits, outcome);
    for (const std::string& note : describeEvents(reply, job_.limits)) addOnce(outcome.notes, note);
    if (check_.reference == nullptr) {
        outcome.calls.inputHashes.push_back(input);
        outcome.calls.steps.push_back(reply.cost.steps());
        outcome.calls.resultHashes.push_back(resultHash(reply));
        if (runner_.hasChangedFiles()) {
            check_.script.addUnbatched();
        } else {
            check_.script.add(request, reply, check_.results);
        }
    }
    return reply;
}

bool Session::countsLookFalse(const detail::Call& call, const Reply& reply) {
    if (reply.ending != Ending::Returned || job_.runsCommands) return false;
    if (reply.cost.blocks == 0) return true;
    // Threads spend time on each other that no step accounts for.
    if (job_.limits.isConcurrent()) return false;
    // Time is noisy, so it has to say the same twice.
    return tookTooLongForItsSteps(call, reply) && tookTooLongForItsSteps(call, caller_.repeat());
}

void Session::endIfExampleIsUnaffordable() {
    if (isInProperty() || !maySkipCases() || budget().affordsExample(check_.costlyExamples)) return;
    const std::size_t planned = check_.reference != nullptr ? check_.reference->steps.size() : 0;
    check_.outcome.skippedCases =
        std::max(check_.outcome.skippedCases + 1,
                 static_cast<int>(planned) - static_cast<int>(check_.callCount));
    check_.endedEarly = true;
    throw CaseFailed();
}

void Session::call(detail::Call call, const std::function<void(wire::Reader&)>& receive) {
    if (thisCase().failed() || hasFault() || endedEarly()) throw CaseFailed();
    destroyObjects();
    endIfExampleIsUnaffordable();
    const AtScopeExit endIfEmpty([this] { endProgramOfObjects(); });
    if (call.made && isolation_ == Isolation::Alone) {
        check_.objects.beganProgram = true;
        beginProgram();
    }
    if (check_.mirror == nullptr) {
        makeCall(std::move(call), receive);
        if (thisCase().failed()) throw CaseFailed();
        return;
    }
    const ReferenceAnswer expected = askReference(call);
    const bool makesObject = call.made.has_value();
    makeCall(std::move(call), receive);
    // If the comparison fails, the new object gets no proxy to destroy it, so stop counting it.
    const bool wasMade = makesObject && !thisCase().failed();
    const AtScopeExit disown(
        [&] { check_.objects.alive -= wasMade && thisCase().failed() ? 1 : 0; });
    requireLikeReference(expected, *check_.mirror);
}

void Session::makeCall(detail::Call call, const std::function<void(wire::Reader&)>& receive) {
    ++check_.callCount;
    const std::uint64_t input = inputHash(call);
    Reply reply;
    bool metChangedFiles = false;
    guarded([&] {
        metChangedFiles = runner_.hasChangedFiles();
        reply = send(call, input);
        if (check_.reference == nullptr && !metChangedFiles && runner_.hasChangedFiles())
            check_.outcome.wroteFiles = true;
        if (check_.meter != nullptr && !check_.outcome.countsDoubted)
            check_.outcome.countsDoubted = countsLookFalse(call, reply);
    });
    if (check_.meter != nullptr) addCost(*check_.meter, reply.cost);
    try {
        wire::Reader reader(reply.value);
        if (reply.ending == Ending::Returned) {
            receive(reader);
            reader.expectEnd();
        }
    } catch (const wire::Malformed&) {
        reply.ending = Ending::Garbled;
    }
    Objects& objects = check_.objects;
    const bool hasObjects = objects.alive > 0 || call.made;
    if (hasObjects) {
        objects.keptHeap = (objects.alive > 0 ? objects.keptHeap : 0) + reply.keptHeap;
        objects.lastInput = input;
        objects.alive += call.made && reply.ending == Ending::Returned ? 1 : 0;
        objects.isLost = reply.ending != Ending::Returned && reply.ending != Ending::Exception;
    }
    thisCase().add({std::move(call), std::move(reply), isolation_ == Isolation::Continue, input,
                    metChangedFiles, check_.inputFiles.shown(), hasObjects});
    if (isolation_ == Isolation::Start) isolation_ = Isolation::Continue;
}

void Session::withoutCounting(const std::function<void()>& calls) {
    Cost* const outer = std::exchange(check_.meter, nullptr);
    const AtScopeExit restore([&] { check_.meter = outer; });
    calls();
}

void Session::runInProperty(const std::function<void()>& body) {
    ++check_.propertyDepth;
    const AtScopeExit leave([&] { --check_.propertyDepth; });
    body();
}

bool Session::attempt(const std::function<void()>& calls) {
    if (thisCase().failed()) throw CaseFailed();
    // Code that keeps failing here is not waited for again and again.
    constexpr int patience = 2;
    const Budget::Purpose outer = budget().setPurpose(Budget::Purpose::Probe);
    if (check_.failuresForgiven < patience) budget().setPurpose(outer);
    const AtScopeExit restore([&] { budget().setPurpose(outer); });
    try {
        calls();
        return true;
    } catch (const CaseFailed&) {
        if (hasFault() || thisCase().state != Case::State::CallFailed ||
            breaksInterface(thisCase().ending()))
            throw;
        ++check_.failuresForgiven;
        forgive();
        return false;
    }
}

void Session::measure(Cost& cost, const std::function<void()>& calls) {
    check_.outcome.measured = true;
    Cost* const outer = std::exchange(check_.meter, &cost);
    const AtScopeExit restore([&] { check_.meter = outer; });
    calls();
}

}  // namespace assay
