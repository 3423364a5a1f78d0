// Synthetic student "larch".
#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

long long from(const Board& board, int r, int c) {
    int n = board.size();
    if (r == n || c == n) return 0;
    long long score = board[r][c] + max(from(board, r + 1, c), from(board, r, c + 1));
    return score;
}

// Time: O(4^n)
long long vankinsMile(const Board& board) {
    int n = board.size();
    long long answer = LLONG_MIN;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) answer = max(answer, from(board, r, c));
    }
    return answer;
}
