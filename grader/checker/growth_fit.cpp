#include "checker/growth_fit.hpp"

#include <algorithm>
#include <cmath>

#include "model/result.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr double steepest = 20;

using Count = std::function<std::uint64_t(const Cost&)>;

// The rise from each size to the next. A fixed cost per call, however large, cancels.
std::vector<double> rises(const CostSeries& series, const Count& count) {
    std::vector<double> differences;
    for (std::size_t index = 1; index < series.size(); ++index) {
        differences.push_back(static_cast<double>(count(series[index].second)) -
                              static_cast<double>(count(series[index - 1].second)));
    }
    return differences;
}

// The exponent between a rise and the one before, counting back from the last.
double slope(const std::vector<double>& rise, std::size_t back = 0) {
    const std::size_t at = rise.size() - 1 - back;
    return std::clamp(std::log2(std::max(rise[at], 1.0) / std::max(rise[at - 1], 1.0)), 0.0,
                      steepest);
}

double exponentOf(const CostSeries& series, const Count& count) {
    const std::vector<double> rise = rises(series, count);
    // Even a linear term adds n/2 at the last doubling; less than half of that is noise.
    return rise.size() < 2 || rise.back() < series.back().first / 4.0 ? 0 : slope(rise);
}

// A light n^3 loop under a heavy n^2 term barely bends the total, but its own count shows it. To be
// believed, a part must be a whole power steeper twice running, and large enough not to be noise.
double exponentOfPart(const CostSeries& series, const Count& count, double degreeOfWhole) {
    const std::vector<double> rise = rises(series, count);
    if (rise.size() < 3 || series.back().first < 32) return 0;
    const bool large = rise.back() > std::pow(series.back().first, degreeOfWhole + 1) / 16;
    const double exponent = std::min(slope(rise), slope(rise, 1));
    return large && exponent > degreeOfWhole + 0.8 ? exponent : 0;
}

Count countAt(std::uint64_t place) {
    return [place](const Cost& cost) {
        const HotSpot* same = findBy(cost.hotSpots, &HotSpot::place, place);
        return same != nullptr ? same->count : 0;
    };
}

std::uint64_t stepsOfLibrary(const Cost& cost) {
    std::uint64_t own = 0;
    for (const HotSpot& spot : cost.hotSpots) own += spot.count;
    return cost.steps() - std::min(own, cost.steps());
}

}  // namespace

Growth fitGrowth(const CostSeries& series, const std::optional<CostSeries::value_type>& overrun) {
    Growth growth;
    for (const auto& [size, cost] : series)
        growth.costs.push_back({size, cost.blocks, cost.bytes, cost.steps()});
    growth.exponent = exponentOf(series, &Cost::blocks);
    const double degree = std::round(growth.exponent);
    for (const HotSpot& spot :
         series.empty() ? std::vector<HotSpot>() : series.back().second.hotSpots) {
        const Count count = countAt(spot.place);
        // A place that has only just begun to run has no slope yet.
        if (series.size() < 4 || count(series[series.size() - 4].second) == 0) continue;
        growth.exponent = std::max(growth.exponent, exponentOfPart(series, count, degree));
    }
    const double copying = exponentOfPart(
        series, [](const Cost& cost) { return cost.bytes / sizeof(int); },
        std::round(growth.exponent));
    growth.copyingDominates = copying > 0;
    growth.exponent = std::max(growth.exponent, copying);
    if (overrun) {
        growth.stoppedAt = overrun->first;
        CostSeries all = series;
        all.push_back(*overrun);
        growth.exponent = std::max(growth.exponent, exponentOf(all, &Cost::steps));
    }
    growth.exponent = std::round(growth.exponent * 100) / 100;
    return growth;
}

std::optional<Trap> trapForSteepestPart(const CostSeries& series) {
    if (series.size() < 3) return std::nullopt;
    const auto& [size, last] = series.back();
    std::optional<Trap> trap;
    std::pair<double, double> highest;
    const auto consider = [&, size = size, &last = last](std::int64_t place, const Count& count) {
        const std::vector<double> rise = rises(series, count);
        // A part that has only just begun to run has no slope yet.
        if (rise[rise.size() - 2] <= 0 || rise.back() < size) return;
        const double exponent =
            rise.size() < 3 ? slope(rise) : std::min(slope(rise), slope(rise, 1) + 0.5);
        const std::pair rank(std::min<double>(std::round(exponent), exponentialDegree),
                             rise.back());
        if (rank <= highest) return;
        highest = rank;
        // Late in the call, as a fixed cost tends to come first.
        trap = {place, count(last) - static_cast<std::uint64_t>(rise.back() / 2)};
    };
    for (const HotSpot& spot : last.hotSpots)
        consider(static_cast<std::int64_t>(spot.place), countAt(spot.place));
    consider(protocol::libraryPlace, stepsOfLibrary);
    return trap;
}

bool growthIsClear(const CostSeries& series, int largest) {
    if (series.size() < 6) return false;
    const double now = fitGrowth(series).exponent;
    const double before = fitGrowth({series.begin(), series.end() - 1}).exponent;
    const double degree = std::round(now);
    const bool settled = std::abs(now - before) < 0.1 && now > degree - 0.15 && now < degree + 0.3;
    // The steeper the growth, the dearer another size.
    return settled && series.back().first * (degree < 3 ? 2 : 4) >= largest;
}

}  // namespace assay
