// Synthetic sample: copies the board in every recursive call.
// expect-score: 3
// expect-fails: large, growth, analysis
// expect-text: copying dominates

#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

long long memo[256][256];
bool known[256][256];

long long from(Board board, int r, int c) {
    int n = board.size();
    if (r == n || c == n) return 0;
    if (known[r][c]) return memo[r][c];
    known[r][c] = true;
    long long score = board[r][c] + max(from(board, r + 1, c), from(board, r, c + 1));
    return memo[r][c] = score;
}

// Time: O(n^2)
long long vankinsMile(const Board& board) {
    fill(&known[0][0], &known[0][0] + sizeof known, false);
    int n = board.size();
    long long answer = LLONG_MIN;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) answer = max(answer, from(board, r, c));
    }
    return answer;
}
