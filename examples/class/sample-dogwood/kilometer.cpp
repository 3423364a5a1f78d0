// Synthetic student "dogwood".
#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// Time: O(n^3)
long long vankinsKilometer(const Board& board) {
    int n = board.size();
    vector<vector<long long>> best(n + 1, vector<long long>(n, 0));
    long long answer = LLONG_MIN;
    for (int r = n - 1; r >= 0; r--) {
        for (int c = 0; c < n; c++) {
            best[r][c] = LLONG_MIN;
            for (int step = -1; step <= 1; step += 2) {
                long long run = 0;
                for (int end = c; end >= 0 && end < n; end += step) {
                    run += board[r][end];
                    best[r][c] = max(best[r][c], run + best[r + 1][end]);
                }
                best[r][c] = max(best[r][c], run);
            }
            answer = max(answer, best[r][c]);
        }
    }
    return answer;
}
