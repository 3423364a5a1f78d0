#include "binding.hpp"
#include "judge.hpp"

TEST(Queens, First) {
    for (int n = 4; n <= 14; ++n)
        assay::expectEqual(student::solvedQueenColumns(n), NQueensPuzzle(n).queenCol);
}
