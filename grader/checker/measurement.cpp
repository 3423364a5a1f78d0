// The functions of assay/cost.hpp.

#include "assay/cost.hpp"
#include "checker/growth_fit.hpp"
#include "checker/session.hpp"
#include "model/result.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// With this many sizes behind it, a crash on a larger input is left to the checks of large inputs.
constexpr std::size_t sizesForVerdict = 6;

bool mayEndSeries(Ending ending, std::size_t sizes) {
    if (ending == Ending::OverBudget) return sizes >= 2;
    return sizes >= sizesForVerdict && ending != Ending::Returned && ending != Ending::OutOfTime &&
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
    // The reference runs every size, as its steps set the budget for each.
    const bool mayStopEarly = session.job().subject == Subject::Submission;
    if (session.thisCase().failed()) throw CaseFailed();
    CostSeries series;
    History lastCall;
    std::optional<CostSeries::value_type> overrun;
    for (int size = 1; size <= largest && !(mayStopEarly && growthIsClear(series, largest));
         size *= 2) {
        Cost cost;
        try {
            session.measure(cost, [&] { calls(size); });
        } catch (const CaseFailed&) {
            const Ending ending = session.thisCase().ending();
            if (session.hasFault() || !mayEndSeries(ending, series.size())) throw;
            if (ending == Ending::OverBudget) overrun = {size, cost};
            session.forgive();
            break;
        }
        series.emplace_back(size, cost);
        lastCall = session.lastCall();
    }
    if (!overrun && series.size() < sizesForVerdict) {
        throw std::invalid_argument("measureGrowth needs a largest size of at least 32");
    }
    const Growth growth = fitGrowth(series, overrun);
    session.noteGrowth(growth);
    const std::optional<Growth>& reference = session.referenceGrowth();
    if (!reference || degreeOf(growth) <= degreeOf(*reference) || session.job().screening) return;
    if (const auto trap = trapForSteepestPart(series)) session.noteSteepestLine(lastCall, *trap);
}

}  // namespace assay
