// Synthetic sample: other libraries include <climits> with <algorithm>.
// expect-score: full
// expect-text: uses LLONG_MIN without #include <climits>

#include <algorithm>

#include "vankin.hpp"

// Time: O(n^2)
long long vankinsMile(const Board& board) {
    const int n = board.size();
    std::vector<std::vector<long long>> best(n + 1, std::vector<long long>(n + 1));
    long long answer = LLONG_MIN;
    for (int row = n - 1; row >= 0; --row) {
        for (int col = n - 1; col >= 0; --col) {
            best[row][col] = board[row][col] + std::max(best[row + 1][col], best[row][col + 1]);
            answer = std::max(answer, best[row][col]);
        }
    }
    return answer;
}
