// Synthetic student "alder".
#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// Time: O(n²), space: O(n)
long long vankinsMile(const Board& board) {
    int n = board.size();
    vector<long long> best(n + 1, 0);
    long long answer = LLONG_MIN;
    for (int r = n - 1; r >= 0; r--) {
        for (int c = n - 1; c >= 0; c--) {
            best[c] = board[r][c] + max(best[c], best[c + 1]);
            answer = max(answer, best[c]);
        }
    }
    return answer;
}
