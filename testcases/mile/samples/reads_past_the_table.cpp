// Synthetic sample: the table has no extra row, and is read through a pointer.
// expect-score: 3
// expect-fails: examples, random, negative, large
// expect-call: vankinsMile({{0}})
// expect-text: read outside an array on the heap

#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// best[r][c] is the best score of a game that starts on that square.
// Time: O(n^2)
long long vankinsMile(const Board& board) {
    int n = board.size();
    vector<long long> cells(n * (n + 1), 0);
    vector<long long*> best;
    for (int r = 0; r <= n; r++) best.push_back(cells.data() + r * (n + 1));
    long long answer = LLONG_MIN;
    for (int r = n - 1; r >= 0; r--) {
        for (int c = n - 1; c >= 0; c--) {
            best[r][c] = board[r][c] + max(best[r + 1][c], best[r][c + 1]);
            answer = max(answer, best[r][c]);
        }
    }
    return answer;
}
