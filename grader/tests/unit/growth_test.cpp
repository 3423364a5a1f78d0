#include <cmath>

#include "calls/budget.hpp"
#include "checker/growth_fit.hpp"
#include "model/result.hpp"
#include "properties.hpp"

namespace assay {
namespace {

using Curve = std::function<double(double)>;

// Each curve is the count of one basic block.
Growth climb(
    const std::vector<Curve>& parts, const Curve& bytes = [](double) { return 0; }) {
    CostSeries series;
    for (int size = 1; size <= 256 && !growthIsClear(series, 256); size *= 2) {
        Cost& cost = series.emplace_back(size, Cost()).second;
        cost.bytes = static_cast<std::uint64_t>(bytes(size));
        for (const Curve& part : parts) {
            cost.hotSpots.push_back({cost.hotSpots.size(), static_cast<std::uint64_t>(part(size))});
            cost.blocks += cost.hotSpots.back().count;
        }
    }
    return fitGrowth(series);
}

Curve power(double factor, int degree, int logs = 0) {
    return
        [=](double n) { return factor * std::pow(n, degree) * std::pow(std::log2(n) + 1, logs); };
}

Reply ended(Ending ending, std::uint64_t blocks = 0) {
    Reply reply;
    reply.ending = ending;
    reply.cost.blocks = blocks;
    return reply;
}

}  // namespace

RC_GTEST_PROP(Growth, FindsTheDegreeWhateverTheConstants, ()) {
    const int degree = *rc::gen::inRange(2, 5);
    const int logs = *rc::gen::inRange(0, 2);
    const Curve main = power(*rc::gen::inRange(1, 5000), degree, logs);
    const Curve table = power(*rc::gen::inRange(0, 50'000'000), 0);
    RC_ASSERT(degreeOf(climb({main, table, power(*rc::gen::inRange(0, 20), degree - 1)})) ==
              degree);
}

TEST(Growth, ALightCubicLoopCannotHideUnderAHeavySquare) {
    EXPECT_EQ(degreeOf(climb({power(50'000, 2), power(0.5, 3)})), 3);
}

TEST(Growth, CopyingCountsAndIsNamed) {
    const Growth growth = climb({power(30, 3)}, power(8, 4));
    EXPECT_EQ(degreeOf(growth), 4);
    EXPECT_TRUE(growth.copyingDominates);
    EXPECT_FALSE(climb({power(30, 2)}, power(800, 2)).copyingDominates);
}

TEST(Growth, StopsClimbingOnceItIsClear) { EXPECT_EQ(climb({power(10, 3)}).costs.back().size, 64); }

TEST(Growth, RunningOutOfStepsEarlyIsExponential) {
    const Growth growth = fitGrowth({{1, {50}}, {2, {300}}, {4, {90'000}}}, {{8, {100'000'000}}});
    EXPECT_GE(degreeOf(growth), exponentialDegree);
}

TEST(Budget, IsAMultipleOfTheReferenceAboveAFloor) {
    const ReferenceCalls reference{{1, 2}, {10, 5'000'000}};
    Budget budget({}, &reference);
    EXPECT_EQ(budget.allow(1, 1).steps, 100'000'000U);
    EXPECT_EQ(budget.allow(2, 1).steps, 5'000'000'000U);
}

TEST(Budget, AProbeCoversWhatFinishedCallsNeededAndAVerdictGetsItAll) {
    const ReferenceCalls reference{{1}, {10}};
    Budget budget({}, &reference);
    for (int call = 0; call < 5; ++call) budget.charge(ended(Ending::OverBudget, 100'000'000));
    budget.charge(ended(Ending::Returned, 900'000));
    EXPECT_EQ(budget.allow(1, 1).steps, 100'000'000U);
    budget.setPurpose(Budget::Purpose::Probe);
    EXPECT_EQ(budget.allow(1, 1).steps, 3'600'000U);
    EXPECT_TRUE(budget.allow(1, 1).reduced);
}

TEST(Growth, TheSteepestPartIsNotTheHeaviest) {
    CostSeries series;
    for (std::uint64_t size = 1; size <= 32; size *= 2) {
        const std::uint64_t heavy = 1000 * size * size, light = size * size * size;
        series.emplace_back(size,
                            Cost{.blocks = heavy + light, .hotSpots = {{7, heavy}, {9, light}}});
    }
    EXPECT_EQ(trapForSteepestPart(series).value().place, 9);
    for (auto& [size, cost] : series)
        cost.bytes = protocol::bytesPerStep * size * size * size * size;
    EXPECT_EQ(trapForSteepestPart(series).value().place, protocol::libraryPlace);
}

}  // namespace assay
