#include "assay/check.hpp"
#include "binding.hpp"

using namespace assay;

namespace {

// The product formula, which says nothing about Pascal's rule.
long long binomial(int n, int k) {
    __extension__ __int128 ways = 1;
    for (int taken = 0; taken < k; ++taken) ways = ways * (n - taken) / (taken + 1);
    return static_cast<long long>(ways);
}

void expectRight(int n, int k) { expectEqual(student::choose(n, k), binomial(n, k)); }

Cost costOf(int n, int k) {
    return measure([=] { student::choose(n, k); });
}

// Pascal's rule branches, and goes deeper as n grows. It branches most in the middle of a row,
// unless its base case is the top row; then it goes one call deeper for each row.
bool recursesWhenCalled() {
    const Cost small = costOf(4, 2);
    const Cost edge = costOf(9, 1);
    const Cost middle = costOf(9, 4);
    return recursionGrows(small, middle, {.depth = 5, .forks = 3}) ||
           (recursionGrows(small, middle, {.depth = 2, .forks = 3}) &&
            recursionGrows(edge, middle, {.forks = 1}));
}

// A memo may be filled before it is first asked. Then one function has branched about once for each
// entry of the triangle, and a far entry costs no more than a near one.
bool recursedBeforehand() {
    constexpr unsigned entries = 100;
    const Cost near = costOf(4, 2);
    if (near.forksWhileLoading > 0) {
        const Cost far = costOf(20, 10);
        return recursionGrows(near, far, {.depth = 2, .forks = 3}) ||
               (far.forksWhileLoading >= entries && far.steps() <= 2 * near.steps());
    }
    return recursionGrows(Cost(), near, {.forks = entries}) &&
           costOf(20, 10).steps() <= near.steps() + 4;
}

rc::Gen<std::pair<int, int>> smallInputs() {
    return rc::gen::map(
        rc::gen::pair(rc::gen::inRange(0, 10), rc::gen::inRange(0, 10)), [](auto two) {
            return std::pair(std::max(two.first, two.second), std::min(two.first, two.second));
        });
}

}  // namespace

TEST(Choose, Edges) {
    for (int n = 0; n < 10; ++n) {
        expectRight(n, 0);
        expectRight(n, n);
    }
}

TEST(Choose, Table) {
    for (int n = 2; n < 10; ++n) {
        for (int k = 1; k < n; ++k) expectRight(n, k);
    }
}

TEST(Choose, UpToTwenty) {
    for (int n = 10; n <= 20; ++n) {
        for (int k = 1; k <= n; ++k) expectRight(n, k);
        expectRight(n, 0);
    }
}

TEST(Choose, Recurses) {
    expect(recursesWhenCalled() || recursedBeforehand(),
           "no function works this out by calling itself twice, on smaller and smaller inputs");
}

TEST(Choose, Again) {
    const auto choose = [](std::pair<int, int> input) {
        return student::choose(input.first, input.second);
    };
    forCases(40, [&] {
        const auto first = *smallInputs();
        expectSameWhenCalledAgain(choose, first, *smallInputs());
    });
}

// Four more rows multiply the extra work by about 14 without a memo, and by less than 2 with one.
TEST(Choose, Memoises) {
    const auto small = static_cast<double>(costOf(8, 4).steps());
    const auto medium = static_cast<double>(costOf(12, 6).steps());
    const auto large = static_cast<double>(costOf(16, 8).steps());
    // A memo that was filled beforehand leaves next to no work, whatever the input.
    expect(large - medium < 5 * std::max(medium - small, 100.0),
           "not memoised: the same values are worked out again and again");
    for (int n = 21; n <= 66; ++n) expectRight(n, n / 2);
    for (const int k : {0, 1, 20, 46, 65, 66}) expectRight(66, k);
}
