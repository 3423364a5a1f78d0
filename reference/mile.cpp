// Vankin's Mile, by dynamic programming.
//
// Recurrence. Let best(r, c) be the best score of a game that starts on square (r, c), and 0 off
// the board. Then
//     best(r, c) = board[r][c] + max(best(r + 1, c), best(r, c + 1)),
// and the answer is the largest best(r, c) on the board.
//
// Correctness. A game from (r, c) scores that square and then moves down or right. What follows is
// any game from that neighbour, or nothing if the token has left, and it cannot come back to
// (r, c). So the best game continues with the best game from the better neighbour. Induction on
// the distance to the bottom-right corner does the rest.
//
// Analysis. Filling rows upwards and columns leftwards has both neighbours ready, so each of the
// n^2 squares takes constant time.
// Time: O(n^2)
// Space: O(n^2)

#include <algorithm>

#include "vankin.hpp"

using ScoreTable = std::vector<std::vector<long long>>;

ScoreTable bestMilesFrom(const Board& board) {
    const int n = static_cast<int>(board.size());
    ScoreTable best(n + 1, std::vector<long long>(n + 1, 0));
    for (int row = n - 1; row >= 0; --row) {
        for (int col = n - 1; col >= 0; --col) {
            best[row][col] = board[row][col] + std::max(best[row + 1][col], best[row][col + 1]);
        }
    }
    return best;
}

long long vankinsMile(const Board& board) {
    const int n = static_cast<int>(board.size());
    const ScoreTable best = bestMilesFrom(board);
    long long answer = best[0][0];  // Not 0: the token has to be placed.
    for (int row = 0; row < n; ++row) {
        for (int col = 0; col < n; ++col) {
            answer = std::max(answer, best[row][col]);
        }
    }
    return answer;
}
