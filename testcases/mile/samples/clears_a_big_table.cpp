// Synthetic sample: right, clearing a 1000 by 1000 table at every call.
// expect-score: full
// expect-fails:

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
            best[r][c] = board[r][c] + max(best[r + 1][c], best[r][c + 1]);
            answer = max(answer, best[r][c]);
        }
    }
    return answer;
}
