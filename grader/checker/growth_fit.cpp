#include "checker/growth_fit.hpp"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

constexpr double steepest = 20;

// The rise from each rung to the next. A fixed cost per call, however large, cancels.
std::vector<double> rises(const std::vector<Rung>& rungs, std::uint64_t Rung::*count) {
    std::vector<double> differences;
    for (std::size_t index = 1; index < rungs.size(); ++index) {
        differences.push_back(static_cast<double>(rungs[index].*count) -
                              static_cast<double>(rungs[index - 1].*count));
    }
    return differences;
}

// A light n^3 term under a heavy n^2 one barely bends the curve. Divided by n^2, the rises then
// climb in steps that double, whereas a log factor makes steps that stay the same.
bool hidesHigherPower(const std::vector<double>& rise, double degree) {
    if (rise.size() < 3) return false;
    const double scale = std::exp2(degree);
    const double last = rise.back();
    const double middle = rise[rise.size() - 2] * scale;
    const double first = rise[rise.size() - 3] * scale * scale;
    return middle - first > 0.03 * last && last - middle > 1.7 * (middle - first);
}

double exponentOf(const std::vector<double>& rise, int size) {
    // Even a linear term adds n/2 at the last doubling; less than half of that is noise.
    if (rise.size() < 2 || rise.back() < size / 4.0) return 0;
    const double before = std::max(rise[rise.size() - 2], 1.0);
    const double exponent = std::clamp(std::log2(rise.back() / before), 0.0, steepest);
    const double degree = std::round(exponent);
    return exponent > degree && hidesHigherPower(rise, degree) ? degree + 1 : exponent;
}

}  // namespace

Growth fitGrowth(const std::vector<Rung>& rungs, const std::optional<Rung>& overrun) {
    Growth growth;
    growth.rungs = rungs;
    if (rungs.size() >= 3) {
        const auto blocks = rises(rungs, &Rung::blocks);
        const auto bytes = rises(rungs, &Rung::bytes);
        growth.exponent = exponentOf(blocks, rungs.back().size);
        // Few bytes are left out: a hash table's rehashing makes their count uneven.
        const double copying = bytes.back() > blocks.back() ? exponentOf(bytes, rungs.back().size) : 0;
        growth.copyingDominates = copying > growth.exponent + 0.5;
        if (growth.copyingDominates) growth.exponent = copying;
    }
    if (overrun) {
        growth.stoppedAt = overrun->size;
        std::vector<Rung> all = rungs;
        all.push_back(*overrun);
        const double atLeast =
            rungs.size() < 2 ? steepest : exponentOf(rises(all, &Rung::steps), overrun->size);
        growth.exponent = std::max(growth.exponent, atLeast);
    }
    growth.exponent = std::round(growth.exponent * 100) / 100;
    return growth;
}

bool growthIsClear(const std::vector<Rung>& rungs, int largest) {
    if (rungs.size() < 6) return false;
    const double now = fitGrowth(rungs).exponent;
    const double before = fitGrowth({rungs.begin(), rungs.end() - 1}).exponent;
    const double degree = std::round(now);
    const double distance = std::max(std::abs(now - degree), std::abs(before - degree));
    // A low power may still hide a higher one, so it must be flat, and near the top.
    if (degree < 3) return distance < 0.03 && rungs.back().size * 2 >= largest;
    return distance < 0.15 && rungs.back().size * 4 >= largest;
}

}  // namespace assay
