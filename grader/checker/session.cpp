#include "checker/session.hpp"

#include "checker/assertion.hpp"
#include "checker/explain.hpp"
#include "checker/failure_text.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

using protocol::Isolation;

Session* currentSession = nullptr;

std::uint64_t inputHash(const detail::Call& call) {
    return Hasher().add(call.function).add(call.arguments).number() >> 24;
}

// Even a loop of nothing but library calls takes well under 300 ns a step.
bool tookTooLongForItsSteps(const Reply& reply) {
    return reply.userSeconds >
           0.3 + 300e-9 * static_cast<double>(reply.cost.steps() + reply.loadSteps);
}

void addCost(Cost& total, const Cost& cost) {
    total.blocks += cost.blocks;
    total.bytes += cost.bytes;
    total.peakHeap = std::max(total.peakHeap, cost.peakHeap);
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

double share(std::uint64_t used, std::uint64_t limit) {
    return static_cast<double>(used) / static_cast<double>(limit);
}

}  // namespace

Session::Session(CheckerJob job) : budget(job.limits), job_(std::move(job)), link_(job_) {
    currentSession = this;
}

Session& Session::current() {
    if (currentSession == nullptr)
        throw GraderError("a student's function was called outside a check");
    return *currentSession;
}

std::optional<std::string> Session::findMissingDefinition() {
    // One step is enough: linking comes before any of the student's code runs.
    const Reply reply = link_.call(Isolation::Alone, "", "", {1, 30, 1});
    return reply.ending == Ending::Missing ? std::optional(reply.detail) : std::nullopt;
}

void Session::beginCheck(const std::string& name, const CheckOutcome* reference) {
    outcome = {};
    outcome.name = name;
    if (reference != nullptr) outcome.referenceGrowth = reference->growth;
    budget.beginCheck(reference != nullptr ? &reference->stepsByCall : nullptr);
    thisCase = {};
    fault_.clear();
    meter = nullptr;
    callCount_ = 0;
    seed_ = Hasher().add(std::to_string(job_.seed)).add(name).number();
}

CheckOutcome Session::endCheck() {
    if (callCount_ == 0) noteFault("it never calls the student's code");
    try {
        if (!hasFault() && thisCase.failed) outcome.failure = describeFailure();
    } catch (const std::exception& error) {
        noteFault(std::string("describing its failure threw: ") + error.what());
    }
    outcome.verdict = hasFault()        ? Verdict::Error
                      : thisCase.failed ? Verdict::Failed
                                        : Verdict::Passed;
    if (hasFault()) outcome.failure.message = "check " + outcome.name + " could not run: " + fault_;
    return outcome;
}

void Session::beginProgram() {
    isolation_ = Isolation::Start;
    if (!thisCase.failed) thisCase.calls.clear();
}

void Session::noteFault(const std::string& text) {
    if (fault_.empty()) fault_ = text;
}

void Session::noteAssertion(const std::string& text) {
    if (thisCase.failed) return;
    if (thisCase.calls.empty())
        return noteFault("it failed before calling the student's code: " + text);
    Assertion assertion = parseAssertion(text);
    const MadeCall& last = thisCase.calls.back();
    const std::string result =
        last.reply.ending == Ending::Returned ? last.call.showResult(last.reply.value) : "";
    if (assertion.right == result) std::swap(assertion.left, assertion.right);
    thisCase.failed = true;
    thisCase.message = assertion.sentence;
    if (!result.empty() && assertion.left == result) {
        thisCase.actual = [value = assertion.left] { return value; };
        thisCase.expected = [value = assertion.right] { return value; };
    }
}

void Session::account(const detail::Call& call, const Reply& reply, const Allowance& allowance) {
    outcome.steps += reply.cost.steps();
    for (const std::string& note : describeHabits(reply, job_.limits)) addOnce(outcome.notes, note);
    outcome.limitUse = std::max({outcome.limitUse, share(reply.cost.steps(), allowance.steps),
                                 share(reply.cost.peakHeap, job_.limits.memoryMb * mebibyte),
                                 share(reply.deepestRecursion(), job_.limits.depth)});
    if (job_.calibration.empty())
        append(outcome.stepsByCall, {inputHash(call), reply.cost.steps()});
}

Reply Session::send(const detail::Call& call) {
    Allowance allowance = budget.allow(inputHash(call), call.arguments.size());
    allowance.listHotSpots = meter != nullptr;
    // Checks and their shrinking meet the same small inputs, and a call that fails may be slow.
    const std::string input = call.function + '\0' + call.arguments;
    const auto known =
        isolation_ == Isolation::Alone ? failedCalls_.find(input) : failedCalls_.end();
    Reply reply;
    if (known != failedCalls_.end() && (known->second.second.ending != Ending::OverBudget ||
                                        known->second.first >= allowance.steps)) {
        reply = known->second.second;
    } else {
        reply = link_.call(isolation_, call.function, call.arguments, allowance);
        budget.charge(reply, allowance);
        if (isolation_ == Isolation::Alone && reply.ending != Ending::Returned) {
            failedCalls_[input] = {allowance.steps, reply};
        }
    }
    thisCase.inconclusive = allowance.reduced && reply.ending == Ending::OverBudget;
    bytesSent_ += call.arguments.size();
    account(call, reply, allowance);
    return reply;
}

bool Session::countsLookFalse(const detail::Call& call, const Reply& reply) {
    if (reply.ending != Ending::Returned) return false;
    if (reply.cost.blocks == 0) return true;
    if (!tookTooLongForItsSteps(reply)) return false;
    // Time is noisy, so it has to say the same twice.
    return isolation_ != Isolation::Alone ||
           tookTooLongForItsSteps(link_.call(isolation_, call.function, call.arguments,
                                             budget.allow(inputHash(call), call.arguments.size())));
}

void Session::call(detail::Call call, const std::function<void(wire::Reader&)>& receive) {
    if (thisCase.failed || hasFault()) throw CaseFailed();
    ++callCount_;
    Reply reply;
    try {
        reply = send(call);
        if (meter != nullptr && !outcome.countsDoubted)
            outcome.countsDoubted = countsLookFalse(call, reply);
    } catch (const GraderError& error) {
        noteFault(error.what());
        throw CaseFailed();
    }
    if (meter != nullptr) addCost(*meter, reply.cost);
    try {
        wire::Reader reader(reply.value);
        if (reply.ending == Ending::Returned) {
            receive(reader);
            reader.expectEnd();
        }
    } catch (const wire::Malformed&) {
        reply.ending = Ending::Garbled;
    }
    if (isolation_ != Isolation::Continue) thisCase.calls.clear();
    if (isolation_ == Isolation::Start) isolation_ = Isolation::Continue;
    thisCase.calls.push_back({std::move(call), std::move(reply)});
    thisCase.failed = thisCase.ending() != Ending::Returned;
    if (thisCase.failed) throw CaseFailed();
}

Failure Session::describeFailure() {
    Failure failure = failureOf(thisCase, job_);
    if (outcome.measured && failure.kind == "wrong-answer" && failure.expected.empty())
        failure.kind = "method";
    if (thisCase.calls.size() > 1) {
        const auto& [call, reply] = thisCase.calls.back();
        isolation_ = Isolation::Alone;
        const Reply alone = send(call);
        if (alone.ending != reply.ending || alone.value != reply.value) {
            failure.kind = "leftover-state";
            failure.message +=
                "; it goes wrong only after an earlier call, which left something "
                "behind in a global or static variable";
        }
    }
    return failure;
}

}  // namespace assay
