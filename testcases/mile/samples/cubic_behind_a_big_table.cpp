// Synthetic sample: cubic, after clearing a large table, and claims O(n^2).
// expect-score: 3.875
// expect-fails: growth, analysis

#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// best[r][c] is the best score of a game that starts on that square.
// Time: O(n^2)
long long vankinsMile(const Board& board) {
    int n = board.size();
    static long long best[1000][1000];
    for (auto& row : best) for (long long& cell : row) cell = 0;
    long long answer = LLONG_MIN;
    for (int r = n - 1; r >= 0; r--) {
        for (int c = n - 1; c >= 0; c--) {
            long long run = 0;
            best[r][c] = LLONG_MIN;
            for (int end = c; end < n; end++) {
                run += board[r][end];
                best[r][c] = max(best[r][c], run + best[r + 1][end]);
            }
            best[r][c] = max(best[r][c], run);
            answer = max(answer, best[r][c]);
        }
    }
    return answer;
}
