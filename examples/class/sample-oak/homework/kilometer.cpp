// Synthetic student "oak".
#include <algorithm>
#include <climits>
#include <optional>
#include "vankin.hpp"
using namespace std;

using Memo = vector<vector<vector<optional<long long>>>>;

long long from(const Board& board, Memo& memo, int r, int c, int heading) {
    int n = board.size();
    if (r == n || c < 0 || c == n) return 0;
    optional<long long>& known = memo[heading + 1][r][c];
    if (known) return *known;
    long long next = LLONG_MIN;
    if (heading <= 0) next = max(next, from(board, memo, r, c - 1, -1));
    if (heading >= 0) next = max(next, from(board, memo, r, c + 1, 1));
    known = board[r][c] + max(next, from(board, memo, r + 1, c, 0));
    return *known;
}

// There are 3n^2 states, and each takes O(1) time, so the total is O(n^2).
long long vankinsKilometer(const Board& board) {
    int n = board.size();
    Memo memo(3, vector<vector<optional<long long>>>(n, vector<optional<long long>>(n)));
    long long answer = LLONG_MIN;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) answer = max(answer, from(board, memo, r, c, 0));
    }
    return answer;
}
