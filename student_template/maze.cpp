#include "maze.hpp"

void Maze::solveMaze() {
    // Your code goes here.
}

bool Maze::solveMaze(int row, int col) {
    // Your code goes here.
    return false;
}
