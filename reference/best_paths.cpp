// Reads a best game back from the tables: at each square, make the move that the maximum chose.

#include "best_paths.hpp"

#include <tuple>

namespace {

std::pair<int, int> bestStart(const ScoreTable& best, int n) {
    std::pair<int, int> start = {0, 0};
    for (int row = 0; row < n; ++row) {
        for (int col = 0; col < n; ++col) {
            if (best[row][col] > best[start.first][start.second]) start = {row, col};
        }
    }
    return start;
}

// Where a best Kilometer from (row, col) ends its run along that row: a column, or -1 or n if it
// leaves by the side.
int endOfRun(const Board& board, const ScoreTable& best, int row, int col) {
    const int n = static_cast<int>(board.size());
    for (const int step : {-1, 1}) {
        long long run = 0;
        int end = col;
        for (; end >= 0 && end < n; end += step) {
            run += board[row][end];
            if (run + best[row + 1][end] == best[row][col]) return end;
        }
        if (run == best[row][col]) return end;
    }
    return col;
}

}  // namespace

Path bestMilePath(const Board& board) {
    const int n = static_cast<int>(board.size());
    const ScoreTable best = bestMilesFrom(board);
    Path path;
    int row = 0;
    int col = 0;
    std::tie(row, col) = bestStart(best, n);
    while (row < n && col < n) {
        path.emplace_back(row, col);
        if (best[row + 1][col] >= best[row][col + 1]) {
            ++row;
        } else {
            ++col;
        }
    }
    return path;
}

Path bestKilometerPath(const Board& board) {
    const int n = static_cast<int>(board.size());
    const ScoreTable best = bestKilometersFrom(board);
    Path path;
    int row = 0;
    int col = 0;
    std::tie(row, col) = bestStart(best, n);
    for (; row < n; ++row) {
        const int end = endOfRun(board, best, row, col);
        for (; col != end; col += end < col ? -1 : 1) path.emplace_back(row, col);
        if (col < 0 || col == n) break;
        path.emplace_back(row, col);
    }
    return path;
}
