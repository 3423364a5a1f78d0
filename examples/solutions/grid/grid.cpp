#include "grid.hpp"

static void sink(Grid& land, std::size_t row, std::size_t column) {
    if (row >= land.size() || column >= land[row].size() || !land[row][column]) return;
    land[row][column] = false;
    sink(land, row + 1, column);
    sink(land, row - 1, column);
    sink(land, row, column + 1);
    sink(land, row, column - 1);
}

int countIslands(Grid land) {
    int islands = 0;
    for (std::size_t row = 0; row < land.size(); ++row) {
        for (std::size_t column = 0; column < land[row].size(); ++column) {
            if (land[row][column]) ++islands;
            sink(land, row, column);
        }
    }
    return islands;
}
