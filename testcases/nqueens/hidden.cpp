#include "binding.hpp"
#include "judge.hpp"

// A board that is not even valid has cost its points elsewhere.
TEST(Queens, First) {
    for (int n = 4; n <= 14; ++n) {
        const Columns columns = student::solvedQueenColumns(n);
        if (faultInQueens(columns, n).empty())
            assay::expectEqual(columns, NQueensPuzzle(n).queenCol);
    }
}
