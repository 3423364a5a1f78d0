// Synthetic sample: the token always starts in the top row.
// expect-score: 3
// expect-fails: random, negative, large

#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// A sweep each way along a row, given the best games from the row below.
// Time: O(n^2)
long long vankinsKilometer(const Board& board) {
    int n = board.size();
    vector<vector<long long>> best(n + 1, vector<long long>(n, 0));
    long long answer = LLONG_MIN;
    for (int r = n - 1; r >= 0; r--) {
        long long left = 0, right = 0;
        for (int c = 0; c < n; c++) best[r][c] = left = board[r][c] + max(best[r + 1][c], left);
        for (int c = n - 1; c >= 0; c--) {
            right = board[r][c] + max(best[r + 1][c], right);
            best[r][c] = max(best[r][c], right);
            if (r == 0) answer = max(answer, best[r][c]);
        }
    }
    return answer;
}
