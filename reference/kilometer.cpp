// Vankin's Kilometer, by dynamic programming.
//
// The token never moves up and never returns to a square, so within a row it keeps to one
// direction until it drops to the next row or leaves the board.
//
// Recurrence. For a game that starts on square (r, c), let left(r, c) be its best score if it may
// not move right in row r, right(r, c) if it may not move left in row r, and best(r, c) if it is
// free. All three are 0 off the board. Then
//     left(r, c)  = board[r][c] + max(best(r + 1, c), left(r, c - 1)),
//     right(r, c) = board[r][c] + max(best(r + 1, c), right(r, c + 1)),
//     best(r, c)  = max(left(r, c), right(r, c)),
// and the answer is the largest best(r, c) on the board.
//
// Correctness. After a move down, the token is in a row that it has not touched, so it is free.
// After a move left, the only square that it can reach and must avoid is the one to its right, so
// it is in the state "left"; likewise for right. Each line lists all the legal first moves of its
// state, so by induction (on rows upwards, then along the row) each value is the best possible.
//
// Analysis. Each row takes one sweep in each direction, with constant time for each square.
// Time: O(n^2)
// Space: O(n^2)

#include <algorithm>

#include "vankin.hpp"

using ScoreTable = std::vector<std::vector<long long>>;

ScoreTable bestKilometersFrom(const Board& board) {
    const int n = static_cast<int>(board.size());
    ScoreTable best(n + 1, std::vector<long long>(n, 0));
    for (int row = n - 1; row >= 0; --row) {
        long long left = 0;
        for (int col = 0; col < n; ++col) {
            left = board[row][col] + std::max(best[row + 1][col], left);
            best[row][col] = left;
        }
        long long right = 0;
        for (int col = n - 1; col >= 0; --col) {
            right = board[row][col] + std::max(best[row + 1][col], right);
            best[row][col] = std::max(best[row][col], right);
        }
    }
    return best;
}

long long vankinsKilometer(const Board& board) {
    const int n = static_cast<int>(board.size());
    const ScoreTable best = bestKilometersFrom(board);
    long long answer = best[0][0];  // Not 0: the token has to be placed.
    for (int row = 0; row < n; ++row) {
        answer = std::max(answer, *std::max_element(best[row].begin(), best[row].end()));
    }
    return answer;
}
