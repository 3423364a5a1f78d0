#pragma once

#include <vector>

/// board[row][col]. It is n x n, with 1 <= n <= 256 and values from -10^9 to 10^9.
using Board = std::vector<std::vector<int>>;

/// The best score of a token that moves right or down.
long long vankinsMile(const Board& board);

/// The best score of a token that moves right, left or down, and never lands on a square twice.
long long vankinsKilometer(const Board& board);
