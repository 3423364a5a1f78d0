// Synthetic student "ginkgo".
#include <algorithm>
#include <climits>
#include <map>
#include "vankin.hpp"
using namespace std;

map<pair<int, int>, long long> memo;

long long from(const Board& board, int r, int c) {
    int n = board.size();
    if (r == n || c == n) return 0;
    if (memo.count({r, c})) return memo[{r, c}];
    long long score = board[r][c] + max(from(board, r + 1, c), from(board, r, c + 1));
    return memo[{r, c}] = score;
}

// Time: O(n^2 log n)
long long vankinsMile(const Board& board) {
    int n = board.size();
    long long answer = LLONG_MIN;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) answer = max(answer, from(board, r, c));
    }
    return answer;
}
