#pragma once

#include <array>
#include <string>
#include <vector>

/// A grid of cells with walls between them. You write the two solveMaze functions, in maze.cpp.
class Maze {
public:
    // What a cell of the grid can hold.
    static constexpr int UNREACHED = 0;
    static constexpr int REACHED = 1;
    static constexpr int SOLUTION_PATH = 2;

    static constexpr int RIGHT = 0;
    static constexpr int UP = 1;
    static constexpr int LEFT = 2;
    static constexpr int DOWN = 3;
    static constexpr std::array<int, 4> DIRECTIONS = {RIGHT, UP, LEFT, DOWN};
    // What a step in each direction adds to the row and to the column.
    static constexpr std::array<int, 4> ROW_CHANGE = {0, -1, 0, 1};
    static constexpr std::array<int, 4> COL_CHANGE = {1, 0, -1, 0};

    int rows;
    int cols;
    std::vector<std::vector<int>> grid;  ///< grid[row][col]

    /// A random perfect maze. The same seed gives the same maze.
    Maze(int rowCount, int colCount, unsigned seed = 1);
    /// The maze that toString draws as these lines.
    static Maze fromText(const std::vector<std::string>& lines);

    /// Carves a new maze, with exactly one way between any two cells. Every cell ends up REACHED.
    void makeMaze(unsigned seed = 1);

    /// Whether a step in direction `dir` stays in the maze and meets no wall.
    bool canTravel(int row, int col, int dir) const;

    /// Marks a path from the top-left cell to the bottom-right one, if there is one.
    void solveMaze();

    /// '#' is a wall, a space is open, and '.' is the marked path.
    std::string toString() const;
    /// Writes toString's picture as a PNG file, a pixel for each character.
    void exportImage(const std::string& fileName) const;

private:
    /// Tries to extend the marked path through this cell to the goal, and says whether it did.
    bool solveMaze(int row, int col);

    Maze() = default;
    void closeAllWalls();

    std::vector<std::vector<bool>> openRight;  // rows x (cols - 1)
    std::vector<std::vector<bool>> openDown;   // (rows - 1) x cols
};
