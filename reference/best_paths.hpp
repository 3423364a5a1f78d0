#pragma once

#include <utility>

#include "vankin.hpp"

using ScoreTable = std::vector<std::vector<long long>>;

/// The best score of a game from each square, with zeros below the board.
ScoreTable bestMilesFrom(const Board& board);
ScoreTable bestKilometersFrom(const Board& board);

/// The squares of a game in order, as (row, column).
using Path = std::vector<std::pair<int, int>>;

/// A game that gets the best score, in O(n^2) time.
Path bestMilePath(const Board& board);
Path bestKilometerPath(const Board& board);
