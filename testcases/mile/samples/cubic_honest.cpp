// Synthetic sample: tries every run along a row, and says so.
// expect-score: 4.375
// expect-fails: growth

#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// best[r][c] is the best score of a game that starts on that square.
// Time: O(n^3)
long long vankinsMile(const Board& board) {
    int n = board.size();
    vector<vector<long long>> best(n + 1, vector<long long>(n + 1, 0));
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
