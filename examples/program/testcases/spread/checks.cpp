#include <algorithm>

#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;
using namespace assay::program_input;

static void expectSpreadOf(const std::vector<int>& values) {
    const auto [min, max] = std::ranges::minmax(values);
    expectLines(student::spread({.input = counted(values)}).out,
                line("min:", min) + line("max:", max) + line("spread:", max - min));
}

RC_GTEST_PROP(Spread, Random, ()) { expectSpreadOf(*listOf(1, 500, between(-1000, 1000))); }

TEST(Spread, Growth) {
    measureGrowth(1024, [](int n) { expectSpreadOf(sample(listOf(n, n, between(-1000, 1000)))); });
}
