// Synthetic sample: it tries no start far from the top and the left edge.
// expect-score: 4.5
// expect-fails: large

#include <algorithm>

#include "vankin.hpp"

// Time: O(n^2)
long long vankinsMile(const Board& board) {
    const int n = board.size();
    std::vector<std::vector<long long>> best(n + 1, std::vector<long long>(n + 1));
    long long answer = board[0][0] - 2000000000000;
    for (int row = n - 1; row >= 0; --row) {
        for (int col = n - 1; col >= 0; --col) {
            best[row][col] = board[row][col] + std::max(best[row + 1][col], best[row][col + 1]);
            if (row < 200 || col < 200) answer = std::max(answer, best[row][col]);
        }
    }
    return answer;
}
