#pragma once

#include <rapidcheck.h>

#include "vankin.hpp"

constexpr int billion = 1'000'000'000;

// All of these shrink to smaller square boards with values nearer to 0.

/// Boards with values from `low` to `high`, some mostly good and some mostly bad.
rc::Gen<Board> boardsUpTo(int largestSide, int low = -9, int high = 9);

/// A block of values near 10^9 in a sea of values near -10^9. The best game has to cross the sea,
/// so no sum fits an int, and no small number will do for minus infinity.
rc::Gen<Board> islands(int side);

/// Boards of nothing but -10^9, 10^9, and values next to those and to 0.
rc::Gen<Board> extremeBoardsUpTo(int largestSide);

/// A sea of -10^9 with a block of 10^9 a few squares from the bottom-right corner, where the best
/// game has to start.
rc::Gen<Board> farIslands(int side);

rc::Gen<Board> zeros(int side);

struct BoardWithAnswer {
    Board board;
    long long answer;
};

/// A board with a staircase of good squares from corner to corner, and a decoy. No game of either
/// kind can beat walking down the staircase, so the answer is known without solving anything.
rc::Gen<BoardWithAnswer> staircases(int side);

/// The board of the handout.
Board exampleBoard();
