// Synthetic student "cedar".
#include <algorithm>
#include <climits>
#include <cstdio>
#include "vankin.hpp"
using namespace std;

/* ending[r][c] is the best score of a walk that ends on that square; a game ends on the last row or column.
   The running time is Θ(N*N), and it needs O(N*N) space. */
long long vankinsMile(const Board& board) {
    int n = board.size();
    vector<vector<long long>> ending(n, vector<long long>(n));
    long long answer = LLONG_MIN;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            ending[r][c] = board[r][c] + max({0LL, r ? ending[r - 1][c] : 0, c ? ending[r][c - 1] : 0});
            printf("ending[%d][%d] = %lld\n", r, c, ending[r][c]);
            if (r == n - 1 || c == n - 1) answer = max(answer, ending[r][c]);
        }
    }
    return answer;
}
