// The functions of assay/cost.hpp.

#include "assay/cost.hpp"
#include "checker/growth_fit.hpp"
#include "checker/session.hpp"
#include "model/result.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// With this many rungs behind it, a crash on a larger input is left to the checks of large inputs.
constexpr std::size_t rungsForVerdict = 6;

bool mayEndLadder(Ending ending, std::size_t rungs) {
    if (ending == Ending::OverBudget) return rungs >= 2;
    return rungs >= rungsForVerdict && ending != Ending::Returned && ending != Ending::OutOfTime &&
           ending != Ending::Blocked && !breaksInterface(ending);
}

}  // namespace

Cost measure(const std::function<void()>& calls) {
    Cost cost;
    Session::current().measure(cost, calls);
    return cost;
}

void withoutCounting(const std::function<void()>& calls) {
    Session::current().withoutCounting(calls);
}

bool recursionGrows(const Cost& smaller, const Cost& larger, Gain gain) {
    return std::ranges::any_of(larger.recursion, [&](const Recursion& after) {
        const Recursion* found = findBy(smaller.recursion, &Recursion::function, after.function);
        const Recursion before = found != nullptr ? *found : Recursion{after.function, 1, 1, 0};
        return after.depth >= before.depth + gain.depth &&
               (gain.forks == 0 || after.forks >= before.forks + gain.forks);
    });
}

void measureGrowth(int largest, const std::function<void(int)>& calls) {
    Session& session = Session::current();
    // The reference climbs to the top, as its steps set the budget for every rung.
    const bool mayStopEarly = session.job().subject == Subject::Submission;
    if (session.thisCase().failed()) throw CaseFailed();
    Ladder ladder;
    History lastRung;
    std::optional<Ladder::value_type> overrun;
    for (int size = 1; size <= largest && !(mayStopEarly && growthIsClear(ladder, largest));
         size *= 2) {
        Cost cost;
        try {
            session.measure(cost, [&] { calls(size); });
        } catch (const CaseFailed&) {
            const Ending ending = session.thisCase().ending();
            if (session.hasFault() || !mayEndLadder(ending, ladder.size())) throw;
            if (ending == Ending::OverBudget) overrun = {size, cost};
            session.forgive();
            break;
        }
        ladder.emplace_back(size, cost);
        lastRung = session.lastCall();
    }
    if (!overrun && ladder.size() < rungsForVerdict) {
        throw std::invalid_argument("measureGrowth needs a largest size of at least 32");
    }
    const Growth growth = fitGrowth(ladder, overrun);
    session.noteGrowth(growth);
    const std::optional<Growth>& reference = session.referenceGrowth();
    if (!reference || degreeOf(growth) <= degreeOf(*reference) || session.job().screening) return;
    if (const auto trap = trapForSteepestPart(ladder)) session.noteSteepestLine(lastRung, *trap);
}

}  // namespace assay
