#include "vankin/games.hpp"

#include <optional>

#include "assay/check.hpp"

namespace {

class AllGames {
public:
    AllGames(const Board& board, Moves moves) : board_(board), moves_(moves) {}

    std::optional<Game> best;

    void moveTo(int row, int col) {
        const int side = static_cast<int>(board_.size());
        if (row == side || col < 0 || col == side) {
            if (!best || game_.score > best->score) best = game_;
            return;
        }
        const std::pair square(row, col);
        if (std::find(game_.squares.rbegin(), game_.squares.rend(), square) != game_.squares.rend())
            return;
        game_.squares.push_back(square);
        game_.score += board_[row][col];
        moveTo(row + 1, col);
        moveTo(row, col + 1);
        if (moves_ == Moves::RightLeftOrDown) moveTo(row, col - 1);
        game_.score -= board_[row][col];
        game_.squares.pop_back();
    }

private:
    const Board& board_;
    Moves moves_;
    Game game_;
};

assay::Picture drawGame(const Board& board, const Game& game) {
    const auto [row, col] = game.squares.front();
    assay::Picture picture = {"a best game starts in row " + std::to_string(row) + ", column " +
                                  std::to_string(col) + ", and scores " +
                                  std::to_string(game.score),
                              {}};
    for (const std::vector<int>& values : board) {
        picture.rows.emplace_back();
        for (const int value : values) picture.rows.back().push_back({std::to_string(value)});
    }
    for (const auto& square : game.squares)
        picture.rows[square.first][square.second].ink = assay::Ink::Right;
    return picture;
}

}  // namespace

Game bestOfAllGames(const Board& board, Moves moves) {
    AllGames games(board, moves);
    for (int row = 0; row < static_cast<int>(board.size()); ++row) {
        for (int col = 0; col < static_cast<int>(board.size()); ++col) games.moveTo(row, col);
    }
    return games.best.value();
}

Game gameOn(const Board& board, const std::vector<std::pair<int, int>>& squares) {
    Game game = {squares, 0};
    for (const auto& [row, col] : squares) game.score += board[row][col];
    return game;
}

void expectScoreOf(const Game& best, const std::function<long long(const Board&)>& function,
                   const Board& board) {
    assay::illustrate({});
    if (board.size() <= 8) assay::illustrate([=] { return drawGame(board, best); });
    assay::expectEqual(function(board), best.score);
}
