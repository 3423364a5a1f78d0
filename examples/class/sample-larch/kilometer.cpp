// Synthetic student "larch".
#include <algorithm>
#include <climits>
#include <map>
#include <tuple>
#include "vankin.hpp"
using namespace std;

map<tuple<int, int, int>, long long> memo;

// heading is -1 after a move left, 1 after a move right, and 0 on entering a row.
long long from(const Board& board, int r, int c, int heading) {
    int n = board.size();
    if (r == n || c < 0 || c == n) return 0;
    auto known = memo.find({r, c, 0});
    if (known != memo.end()) return known->second;
    long long next = from(board, r + 1, c, 0);
    if (heading <= 0) next = max(next, from(board, r, c - 1, -1));
    if (heading >= 0) next = max(next, from(board, r, c + 1, 1));
    return memo[{r, c, 0}] = board[r][c] + next;
}

// Time: O(n^2 log n), instead of the O(n^n) of trying every game.
long long vankinsKilometer(const Board& board) {
    memo.clear();
    long long answer = LLONG_MIN;
    for (int r = 0; r < (int)board.size(); r++) {
        for (int c = 0; c < (int)board.size(); c++) answer = max(answer, from(board, r, c, 0));
    }
    return answer;
}
