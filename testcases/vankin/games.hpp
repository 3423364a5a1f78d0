#pragma once

#include <functional>
#include <utility>

#include "vankin.hpp"

enum class Moves { RightOrDown, RightLeftOrDown };

struct Game {
    std::vector<std::pair<int, int>> squares;
    long long score = 0;
};

/// Plays every possible game to its end. That is hopeless beyond tiny boards, and so gives away
/// nothing about solving the problem efficiently.
Game bestOfAllGames(const Board& board, Moves moves);

/// The game that visits these squares.
Game gameOn(const Board& board, const std::vector<std::pair<int, int>>& squares);

/// Fails the check, with a picture of the best game, unless the student's function gives its score.
void expectScoreOf(const Game& best, const std::function<long long(const Board&)>& function,
                   const Board& board);
