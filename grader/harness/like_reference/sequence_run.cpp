#include "harness/like_reference/sequence_run.hpp"

#include "calls/judge_run.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay::sequences {
namespace {

/// Operation.java knows these too.
constexpr const char* operationFunction = "assay_operation";
constexpr const char* sharingMark = ", but no copy: ";
constexpr const char* argumentsMark = ", leaving ";

Fate fateOf(const Step& step, const Reply& reply) {
    const auto isGiven = [&](const std::string& right) { return isSameResult(right, reply.value); };
    if (reply.ending == Ending::Returned) {
        const bool isRight =
            isGiven(step.result) || std::ranges::any_of(step.leeway.alternatives, isGiven);
        return step.thrown.empty() && isRight ? Fate::Passed : Fate::Differs;
    }
    if (reply.ending != Ending::Exception) return Fate::Disabled;
    const Strings bases = split(nthLine(reply.detail, 1), " ");
    return !step.thrown.empty() && has(bases, step.thrown) ? Fate::Passed : Fate::Threw;
}

bool ranOut(const Reply& reply) {
    return reply.ending == Ending::OverBudget || reply.ending == Ending::OutOfMemory;
}

std::string mismatchOf(Effect effect, const Step& step, const std::string& actual) {
    if (!step.thrown.empty()) {
        return format("expected it to throw {}, but it returned{}", step.thrown,
                      effect == Effect::Result ? " " + actual : "");
    }
    if (const std::string right = shownResult(step.result) + sharingMark; actual.starts_with(right))
        return "it must make a copy, but " + actual.substr(right.size());
    if (effect == Effect::Nothing) return "it returned" + actual;
    if (effect == Effect::SameHash)
        return "these objects are equal, so their hash codes must be too";
    return format("expected {}{}, got {}",
                  effect == Effect::Arguments ? "it to leave "
                  : effect == Effect::Output  ? "it to print "
                                              : "",
                  shownResult(step.result), actual);
}

std::string leewayIn(const std::string& expected, const std::string& actual) {
    if (contains(actual, sharingMark)) return "makes no copy where the reference does";
    return isSameResult(split(expected, argumentsMark).at(0), split(actual, argumentsMark).at(0))
               ? "leaves its arguments otherwise than the reference"
               : "breaks ties otherwise than the reference";
}

}  // namespace

SequenceRun::Attempt SequenceRun::attempt(const Sequence& sequence,
                                          const std::vector<Member>& members) {
    Attempt result{std::vector(sequence.size(), Fate::NotRun)};
    auto isolation = protocol::Isolation::Alone;
    std::uint64_t mostSteps = 0;
    for (std::size_t at = 0; at < sequence.size(); ++at) {
        const Step& step = sequence[at];
        const Member& member = members.at(step.member);
        if (!step.isJudged && !step.changes) continue;
        Pace& pace = paces_[step.member];
        const bool isTooLarge = !pace.isWorthTrying(step) && !(skipsNothing() && pace.isOnlySlow());
        if (isTooLarge) ++unfinished_[step.member];
        if (isTooLarge || disabled_.contains(step.member)) {
            if (step.changes) break;
            continue;
        }
        // A right answer may do at one step the work that the reference did at an earlier one.
        mostSteps = std::max(mostSteps, step.steps);
        const ReferenceCalls reference{{0}, {mostSteps}, {0}};
        const Allowance allowance = Budget(job_.limits, &reference).allow(0, 0);
        Reply reply =
            caller_.call({std::exchange(isolation, protocol::Isolation::Continue),
                          operationFunction, member.signature + step.operation, allowance});
        steps_ += reply.cost.steps();
        recordRun(reply, allowance, job_.limits, outcomes_[member.name]);
        const bool isOpen = !step.isJudged && reply.ending == Ending::Returned;
        const Fate fate = result.fates[at] = isOpen ? Fate::Passed : fateOf(step, reply);
        if (reply.ending == Ending::Returned) pace.noteReturn(step, reply.cost.steps());
        if (fate == Fate::Passed) continue;
        if (ranOut(reply)) {
            pace.noteRunningOut(step);
        } else if (fate == Fate::Disabled) {
            disabled_.insert(step.member);
        }
        const bool onlyShares = reply.value.starts_with(step.result + sharingMark);
        const bool spoilsRest = (step.changes && !onlyShares) ||
                                (fate == Fate::Disabled && !breaksInterface(reply.ending));
        result.failed[at] = std::move(reply);
        if (spoilsRest) break;
    }
    if (runner_.hasChangedFiles()) caller_.restoreFiles();
    return result;
}

std::optional<SequenceRun::Counterexample> SequenceRun::failingPartOf(const Sequence& sequence,
                                                                      int member) {
    const std::set<int> disabled = disabled_;
    disabled_.erase(member);
    paces_.erase(member);
    const Attempt tried = attempt(sequence, recording_.members);
    disabled_ = disabled;
    for (const auto& [at, reply] : tried.failed) {
        if (sequence[at].member == member)
            return Counterexample{{sequence.begin(), sequence.begin() + std::ptrdiff_t(at) + 1},
                                  reply};
    }
    return std::nullopt;
}

SequenceRun::Counterexample SequenceRun::shrunk(StepAt at) {
    // What is this short is not worth starting the reference for.
    constexpr std::size_t shortEnough = 80;
    constexpr int mostRequests = 100;
    const Sequence& whole = recording_.sequences[at.sequence];
    Counterexample best{{whole.begin(), whole.begin() + std::ptrdiff_t(at.step) + 1},
                        failures_.at(at)};
    if (breaksInterface(best.reply.ending)) return best;
    const int member = whole[at.step].member;
    // By steps and not by time, so that it ends in the same place in every run.
    const std::uint64_t limit = steps_ + 2 * static_cast<std::uint64_t>(job_.limits.stepFloor);
    const auto improves = [&](const Sequence& candidate) {
        auto failing = steps_ < limit ? failingPartOf(candidate, member) : std::nullopt;
        if (!failing || failing->reply.ending != best.reply.ending) return false;
        best = std::move(*failing);
        return true;
    };
    // The reference's results do not depend on calls that change nothing.
    Sequence needed;
    std::ranges::copy_if(best.sequence, std::back_inserter(needed), [&](const Step& step) {
        return step.changes || &step == &best.sequence.back();
    });
    if (needed.size() < best.sequence.size()) improves(needed);
    if (!simplifier_ || textOf(best.sequence).size() <= shortEnough) return best;
    for (int requests = 0, first = 0; requests < mostRequests && steps_ < limit; ++requests) {
        const ShrinkReply reply = simplifier_(best.sequence, first);
        const bool isBetter = std::ranges::any_of(reply.candidates, improves);
        first = isBetter ? 0 : reply.next;
        if (!isBetter && first == 0) break;
    }
    return best;
}

Failure SequenceRun::failureOf(const Counterexample& example) const {
    const auto& [sequence, reply] = example;
    const Step& last = sequence.back();
    Failure failure{FailureKind::WrongAnswer};
    if (reply.ending == Ending::Returned) {
        failure.expected = last.thrown.empty() ? shownResult(last.result) : last.thrown;
        failure.actual = shownResult(reply.value);
        failure.message = mismatchOf(recording_.members[last.member].effect, last, failure.actual);
    } else {
        failure = failureOfEnding(reply, job_.limits);
        if (breaksInterface(reply.ending)) return failure;
        if (reply.ending == Ending::Exception && !last.thrown.empty())
            failure.message =
                format("expected it to throw {}, but it {}", last.thrown, failure.message);
    }
    failure.counterexample = textOf(sequence);
    failure.output = echoOf(reply.output);
    for (const Step& step : job_.recordCalls ? sequence : Sequence()) {
        failure.replay.push_back(
            {operationFunction, step.statement,
             toHex(recording_.members[step.member].signature + step.operation)});
    }
    return failure;
}

// A handout may allow any order in words that Assay does not know, or never sees.
bool SequenceRun::failsOnlyForOrder(int member) const {
    bool isAboutOrder = true;
    for (const auto& [at, reply] : failures_) {
        const Step& step = recording_.sequences[at.sequence][at.step];
        if (step.member != member) continue;
        if (reply.ending != Ending::Returned || !step.thrown.empty() ||
            !hasSameElements(step.result, reply.value))
            return false;
        isAboutOrder = isAboutOrder && onlyRearranges(step);
    }
    return !isAboutOrder;
}

std::map<int, std::string> SequenceRun::findLeewayTaken() {
    std::vector<Member> members = recording_.members;
    for (std::size_t at = 0; at < recording_.strict.signatures.size(); ++at)
        members.at(at).signature = recording_.strict.signatures[at];
    std::set<std::size_t> failed;
    for (const auto& [at, reply] : failures_) failed.insert(at.sequence);
    std::map<int, std::string> taken;
    for (std::size_t at = 0; at < recording_.strict.sequences.size(); ++at) {
        if (failed.contains(at)) continue;
        const Sequence& sequence = recording_.strict.sequences[at];
        const Attempt tried = attempt(sequence, members);
        for (const auto& [step, reply] : tried.failed) {
            // Another result may only follow from the first difference.
            const bool isOwn =
                step == tried.failed.begin()->first || contains(reply.value, sharingMark);
            if (isOwn && tried.fates[step] == Fate::Differs)
                taken.emplace(sequence[step].member, leewayIn(sequence[step].result, reply.value));
        }
    }
    return taken;
}

void SequenceRun::explain(const Charge& charge, const std::map<int, Charge>& charges,
                          CheckOutcome& outcome) {
    outcome.verdict = Verdict::Failed;
    const Reply& reply = failures_.at(charge.at);
    if (!charge.isUnproven || reply.ending == Ending::Missing) {
        outcome.failure = failureOf(shrunk(charge.at));
        outcome.notes = describeEvents(reply, job_.limits);
        outcome.events |= reply.events;
        if (failsOnlyForOrder(recording_.sequences[charge.at.sequence][charge.at.step].member))
            outcome.flags.push_back({DoubtKind::OnlyOrderDiffers, {outcome.name}});
        return;
    }
    int needed = recording_.sequences[charge.at.sequence][charge.at.step].member;
    for (const auto& [member, other] : charges) {
        if (other.at == charge.at && !other.isUnproven) needed = member;
    }
    outcome.failure = {FailureKind::Interface,
                       format("{} cannot be checked until {} works", outcome.name,
                              recording_.members[needed].name)};
}

void SequenceRun::excuseSlowMembers(Fates& fates) {
    std::erase_if(failures_, [&](const auto& failure) {
        const auto& [at, reply] = failure;
        const int member = recording_.sequences[at.sequence][at.step].member;
        if (!ranOut(reply) || !paces_[member].isOnlySlow()) return false;
        fates[at.sequence][at.step] = Fate::NotRun;
        ++unfinished_[member];
        return true;
    });
    for (const auto& [member, count] : unfinished_) {
        if (paces_[member].isOnlySlow())
            outcomes_[recording_.members[member].name].skippedCases += count;
    }
}

std::vector<CheckOutcome> SequenceRun::run(const Strings& checks) {
    Fates fates;
    for (const Sequence& sequence : recording_.sequences) {
        // A screening asks only whether everything passes.
        if (job_.screening && !failures_.empty()) break;
        Attempt tried = attempt(sequence, recording_.members);
        for (auto& [step, reply] : tried.failed) failures_[{fates.size(), step}] = std::move(reply);
        fates.push_back(std::move(tried.fates));
    }
    if (!job_.screening) excuseSlowMembers(fates);
    const std::map<std::string, CheckOutcome> used = outcomes_;
    const auto charges = job_.screening ? std::map<int, Charge>() : findCulprits(recording_, fates);
    std::vector<CheckOutcome> outcomes;
    for (const std::string& name : checks) {
        CheckOutcome& outcome =
            outcomes.emplace_back(used.contains(name) ? used.at(name) : CheckOutcome());
        outcome.name = name;
        outcome.verdict = job_.screening && !failures_.empty() ? Verdict::Failed : Verdict::Passed;
        const Charge* worst = nullptr;
        for (const auto& [member, charge] : charges) {
            const Member& failing = recording_.members[member];
            if (failing.name == name && failing.isChecked &&
                (worst == nullptr || worst->isUnproven))
                worst = &charge;
        }
        if (worst != nullptr) explain(*worst, charges, outcome);
        if (outcome.skippedCases > 0 && (worst != nullptr || skipsNothing())) {
            outcome.skippedCases = 0;
            if (worst == nullptr) outcome.flags.push_back({DoubtKind::CostlyCalls});
        }
        raiseFlags(outcome);
    }
    if (job_.screening) {
        for (CheckOutcome& outcome : outcomes) outcome.trial = runner_.trial();
        outcomes.at(0).steps = runner_.trial().work;
        return outcomes;
    }
    // Last, so that it can change no verdict and no counterexample.
    for (const auto& [member, leeway] : findLeewayTaken()) {
        CheckOutcome* outcome =
            findBy(outcomes, &CheckOutcome::name, recording_.members[member].name);
        if (outcome != nullptr && outcome->verdict == Verdict::Passed)
            addOnce(outcome->flags, Doubt{DoubtKind::TakesLeeway, {outcome->name}, "", {leeway}});
    }
    return outcomes;
}

}  // namespace assay::sequences
