// Synthetic sample: fills a fresh table for every starting square, and claims O(n^2).
// expect-score: 2.75
// expect-fails: large, growth, analysis
// expect-text: measured n^

#include <algorithm>
#include <climits>
#include "vankin.hpp"
using namespace std;

// Time: O(n^2)
long long vankinsMile(const Board& board) {
    int n = board.size();
    long long answer = LLONG_MIN;
    for (int top = 0; top < n; top++) {
        for (int left = 0; left < n; left++) {
            vector<long long> best(n + 1, 0);
            for (int r = n - 1; r >= top; r--) {
                for (int c = n - 1; c >= left; c--) best[c] = board[r][c] + max(best[c], best[c + 1]);
            }
            answer = max(answer, best[left]);
        }
    }
    return answer;
}
