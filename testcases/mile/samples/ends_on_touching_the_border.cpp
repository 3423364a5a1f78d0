// Synthetic sample: the game ends as soon as the token is on the last row or column.
// expect-score: 3
// expect-fails: examples, random, large

#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// best[r][c] is the best score of a game that starts on that square.
// Time: O(n^2)
long long vankinsMile(const Board& board) {
    int n = board.size();
    vector<vector<long long>> best(n + 1, vector<long long>(n + 1, 0));
    long long answer = LLONG_MIN;
    for (int r = n - 1; r >= 0; r--) {
        for (int c = n - 1; c >= 0; c--) {
            best[r][c] = board[r][c] + (r == n - 1 || c == n - 1 ? 0 : max(best[r + 1][c], best[r][c + 1]));
            answer = max(answer, best[r][c]);
        }
    }
    return answer;
}
