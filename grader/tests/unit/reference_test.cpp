// The model solutions, and the judges that the checks use, against independent oracles.

#include <png.h>

#include <bit>
#include <numeric>
#include <set>

#include "best_paths.hpp"
#include "choose.hpp"
#include "maze.hpp"
#include "maze/judge.hpp"
#include "nqueens.hpp"
#include "properties.hpp"
#include "temporary_folder.hpp"
#include "util/files.hpp"
#include "vankin/boards.hpp"
#include "vankin/games.hpp"

namespace {

bool isLegalGame(const Board& board, const Path& path, Moves moves) {
    const int last = static_cast<int>(board.size()) - 1;
    const bool mayGoLeft = moves == Moves::RightLeftOrDown;
    for (std::size_t at = 1; at < path.size(); ++at) {
        const std::pair step(path[at].first - path[at - 1].first,
                             path[at].second - path[at - 1].second);
        if (step != std::pair(1, 0) && step != std::pair(0, 1) &&
            !(mayGoLeft && step == std::pair(0, -1)))
            return false;
    }
    const auto [row, col] = path.back();
    return std::set(path.begin(), path.end()).size() == path.size() &&
           (row == last || col == last || (mayGoLeft && col == 0));
}

void collectPaths(const Maze& maze, Grid& marks, int row, int col, std::set<Grid>& paths) {
    marks[row][col] = Maze::SOLUTION_PATH;
    if (row == maze.rows - 1 && col == maze.cols - 1) paths.insert(marks);
    for (const int dir : Maze::DIRECTIONS) {
        const int nextRow = row + Maze::ROW_CHANGE[dir];
        const int nextCol = col + Maze::COL_CHANGE[dir];
        if (maze.canTravel(row, col, dir) && marks[nextRow][nextCol] == Maze::REACHED)
            collectPaths(maze, marks, nextRow, nextCol, paths);
    }
    marks[row][col] = Maze::REACHED;
}

std::set<Grid> rightAnswers(const Maze& maze) {
    std::set<Grid> paths;
    Grid marks = maze.grid;
    collectPaths(maze, marks, 0, 0, paths);
    return paths.empty() ? std::set{maze.grid} : paths;
}

}  // namespace

TEST(ChooseReference, CountsSubsets) {
    for (int n = 0; n <= 12; ++n) {
        std::vector<long long> subsets(n + 1);
        for (unsigned subset = 0; subset < 1U << n; ++subset) ++subsets[std::popcount(subset)];
        for (int k = 0; k <= n; ++k) EXPECT_EQ(choose(n, k), subsets[k]);
    }
    EXPECT_EQ(choose(66, 33), 7219428434016265740);
}

TEST(QueensReference, IsTheFirstPermutationWithoutAnAttack) {
    for (int n = 1; n <= 8; ++n) {
        std::vector<int> columns(n);
        std::iota(columns.begin(), columns.end(), 0);
        const auto peaceful = [&] {
            std::set<int> diagonals;
            for (int row = 0; row < n; ++row)
                diagonals.insert({row + columns[row], -100 + row - columns[row]});
            return static_cast<int>(diagonals.size()) == 2 * n;
        };
        while (!peaceful() && std::next_permutation(columns.begin(), columns.end())) {
        }
        const NQueensPuzzle puzzle(n);
        EXPECT_EQ(puzzle.isSolved(), peaceful());
        EXPECT_TRUE(!peaceful() || puzzle.queenCol == columns) << n;
    }
    EXPECT_EQ(NQueensPuzzle(12).queenCol, (std::vector{0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3}));
}

RC_GTEST_PROP(MazeReference, MarksOneOfAllThePaths, ()) {
    Maze maze = Maze::fromText(*rc::gen::oneOf(tangledMazes(), perfectMazes(Shape::Any, 8)));
    const std::set<Grid> right = rightAnswers(maze);
    maze.solveMaze();
    RC_ASSERT(right.contains(maze.grid));
}

RC_GTEST_PROP(MazeJudge, AcceptsExactlyThePaths, ()) {
    const Drawing drawing = *tangledMazes();
    const Maze maze = Maze::fromText(drawing);
    const std::set<Grid> right = rightAnswers(maze);
    Grid marks = *rc::gen::elementOf(right);
    RC_ASSERT(faultInMarks(drawing, marks).empty());
    for (auto& row : marks) {
        for (int& cell : row) {
            const int before = std::exchange(cell, Maze::REACHED + Maze::SOLUTION_PATH - cell);
            RC_ASSERT(faultInMarks(drawing, marks).empty() == right.contains(marks));
            cell = before;
        }
    }
}

RC_GTEST_PROP(MazeGenerator, ShrinksToPerfectMazesOfTheSameShape, (std::uint64_t seed)) {
    const auto start = perfectMazes(Shape::Square, 5)(rc::Random(seed), 100);
    rc::seq::forEach(rc::seq::take(60, start.shrinks()), [](const auto& smaller) {
        const Maze maze = Maze::fromText(smaller.value());
        int openings = 0;
        for (int cell = 0; cell < maze.rows * maze.cols; ++cell) {
            for (const int dir : {Maze::RIGHT, Maze::DOWN})
                openings += maze.canTravel(cell / maze.cols, cell % maze.cols, dir) ? 1 : 0;
        }
        RC_ASSERT(maze.rows == maze.cols && openings == maze.rows * maze.cols - 1 &&
                  hasWayThrough(smaller.value()));
    });
}

TEST(MazeImage, IsAPngWithAPixelForEachCharacter) {
    const assay::TemporaryFolder folder;
    Maze maze(150, 120);
    maze.solveMaze();
    maze.exportImage(folder.path() / "maze.png");
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    ASSERT_NE(png_image_begin_read_from_file(&image, (folder.path() / "maze.png").c_str()), 0);
    image.format = PNG_FORMAT_RGB;
    std::vector<std::array<png_byte, 3>> pixels(std::size_t{image.width} * image.height);
    ASSERT_NE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), 0);
    std::string text;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        text += pixels[at][1] == 0 ? '#' : pixels[at][0] == 0 ? '.' : ' ';
        if ((at + 1) % image.width == 0) text += '\n';
    }
    EXPECT_TRUE(text == maze.toString());
}

RC_GTEST_PROP(MileReference, BeatsEveryGameAndShowsHow, ()) {
    const Board board = *rc::gen::oneOf(boardsUpTo(6), boardsUpTo(4, -billion, billion));
    RC_ASSERT(vankinsMile(board) == bestOfAllGames(board, Moves::RightOrDown).score);
    RC_ASSERT(isLegalGame(board, bestMilePath(board), Moves::RightOrDown));
    RC_ASSERT(gameOn(board, bestMilePath(board)).score == vankinsMile(board));
}

RC_GTEST_PROP(KilometerReference, BeatsEveryGameAndShowsHow, ()) {
    const Board board = *rc::gen::oneOf(boardsUpTo(5), boardsUpTo(4, -billion, billion));
    RC_ASSERT(vankinsKilometer(board) == bestOfAllGames(board, Moves::RightLeftOrDown).score);
    RC_ASSERT(isLegalGame(board, bestKilometerPath(board), Moves::RightLeftOrDown));
    RC_ASSERT(gameOn(board, bestKilometerPath(board)).score == vankinsKilometer(board));
}

RC_GTEST_PROP(Staircases, HaveTheAnswerThatTheyClaim, ()) {
    const auto [board, answer] = *staircases(*rc::gen::inRange(1, 12));
    RC_ASSERT(vankinsMile(board) == answer);
    RC_ASSERT(vankinsKilometer(board) == answer);
}
