// The parts of Maze that are written for you. Grading always uses the original of this file.

#include <algorithm>
#include <random>
#include <utility>

#include "maze.hpp"
#include "png.hpp"

Maze::Maze(int rowCount, int colCount, unsigned seed) : rows(rowCount), cols(colCount) {
    makeMaze(seed);
}

void Maze::closeAllWalls() {
    grid.assign(rows, std::vector<int>(cols, UNREACHED));
    openRight.assign(rows, std::vector<bool>(cols - 1, false));
    openDown.assign(rows - 1, std::vector<bool>(cols, false));
}

Maze Maze::fromText(const std::vector<std::string>& lines) {
    Maze maze;
    maze.rows = static_cast<int>(lines.size() / 2);
    maze.cols = static_cast<int>(lines.at(0).size() / 2);
    maze.closeAllWalls();
    for (int row = 0; row < maze.rows; ++row) {
        const std::string& beside = lines[2 * row + 1];
        const std::string& below = lines[2 * row + 2];
        maze.grid[row].assign(maze.cols, REACHED);
        for (int col = 0; col < maze.cols; ++col) {
            if (col + 1 < maze.cols) maze.openRight[row][col] = beside[2 * col + 2] != '#';
            if (row + 1 < maze.rows) maze.openDown[row][col] = below[2 * col + 1] != '#';
        }
    }
    return maze;
}

void Maze::makeMaze(unsigned seed) {
    closeAllWalls();
    std::mt19937 random(seed);
    std::vector<std::pair<int, int>> trail = {{0, 0}};
    grid[0][0] = REACHED;
    while (!trail.empty()) {
        const auto [row, col] = trail.back();
        std::array<std::pair<int, int>, 4> choices;
        unsigned choiceCount = 0;
        for (const int dir : DIRECTIONS) {
            const int nextRow = row + ROW_CHANGE[dir];
            const int nextCol = col + COL_CHANGE[dir];
            const bool inside = nextRow >= 0 && nextRow < rows && nextCol >= 0 && nextCol < cols;
            if (inside && grid[nextRow][nextCol] == UNREACHED)
                choices[choiceCount++] = {nextRow, nextCol};
        }
        if (choiceCount == 0) {
            trail.pop_back();
            continue;
        }
        const auto [nextRow, nextCol] = choices[random() % choiceCount];
        auto& walls = nextRow == row ? openRight : openDown;
        walls[std::min(row, nextRow)][std::min(col, nextCol)] = true;
        grid[nextRow][nextCol] = REACHED;
        trail.emplace_back(nextRow, nextCol);
    }
}

bool Maze::canTravel(int row, int col, int dir) const {
    if (row < 0 || row >= rows || col < 0 || col >= cols) return false;
    if (dir == RIGHT) return col + 1 < cols && openRight[row][col];
    if (dir == UP) return row > 0 && openDown[row - 1][col];
    if (dir == LEFT) return col > 0 && openRight[row][col - 1];
    return dir == DOWN && row + 1 < rows && openDown[row][col];
}

std::string Maze::toString() const {
    std::vector<std::string> lines(2 * rows + 1, std::string(2 * cols + 1, '#'));
    const auto isMarked = [&](int row, int col) { return grid[row][col] == SOLUTION_PATH; };
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            const bool marked = isMarked(row, col);
            lines[2 * row + 1][2 * col + 1] = marked ? '.' : ' ';
            if (canTravel(row, col, RIGHT))
                lines[2 * row + 1][2 * col + 2] = marked && isMarked(row, col + 1) ? '.' : ' ';
            if (canTravel(row, col, DOWN))
                lines[2 * row + 2][2 * col + 1] = marked && isMarked(row + 1, col) ? '.' : ' ';
        }
    }
    lines.front()[1] = isMarked(0, 0) ? '.' : ' ';
    lines.back()[2 * cols - 1] = isMarked(rows - 1, cols - 1) ? '.' : ' ';

    std::string text;
    for (const std::string& line : lines) text += line + "\n";
    return text;
}

void Maze::exportImage(const std::string& fileName) const {
    const std::vector<Rgb> blackWhiteGreen = {{0, 0, 0}, {255, 255, 255}, {0, 255, 0}};
    std::vector<unsigned char> pixels;
    for (const char character : toString()) {
        if (character != '\n') pixels.push_back(character == '#' ? 0 : character == ' ' ? 1 : 2);
    }
    writePng(fileName, 2 * cols + 1, pixels, blackWhiteGreen);
}
