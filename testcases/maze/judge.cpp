#include "maze/judge.hpp"

#include <numeric>

#include "assay/check.hpp"
#include "maze/binding.hpp"

namespace {

/// Cells numbered row by row, and the openings between those that are marked.
struct Layout {
    int cols;
    std::vector<bool> marked;
    std::vector<std::pair<int, int>> openings;

    Layout(const Drawing& maze, const Grid& grid) : cols(static_cast<int>(maze[0].size() / 2)) {
        for (const std::vector<int>& row : grid) {
            for (const int cell : row) marked.push_back(cell == Maze::SOLUTION_PATH);
        }
        for (int cell = 0; cell <= goal(); ++cell) {
            if (!marked[cell]) continue;
            const int y = cell / cols * 2 + 1;
            const int x = cell % cols * 2 + 1;
            if (maze[y][x + 1] != '#' && marked[cell + 1]) openings.emplace_back(cell, cell + 1);
            if (cell != goal() && maze[y + 1][x] != '#' && marked[cell + cols])
                openings.emplace_back(cell, cell + cols);
        }
    }

    int goal() const { return static_cast<int>(marked.size()) - 1; }

    /// For each cell, a number that it shares with all the cells joined to it.
    std::vector<int> groups() const {
        std::vector<int> leader(marked.size());
        std::iota(leader.begin(), leader.end(), 0);
        const auto find = [&](int cell) {
            while (leader[cell] != cell) cell = leader[cell] = leader[leader[cell]];
            return cell;
        };
        for (const auto& [from, to] : openings) leader[find(from)] = find(to);
        for (int cell = 0; cell <= goal(); ++cell) leader[cell] = find(cell);
        return leader;
    }

    /// For each cell, its marked neighbours. The entrance and the exit count as one each.
    std::vector<int> neighbourCounts() const {
        std::vector<int> counts(marked.size());
        ++counts.front();
        ++counts.back();
        for (const auto& [from, to] : openings) {
            ++counts[from];
            ++counts[to];
        }
        return counts;
    }

    /// In a tiny maze with loops a path may touch itself, so try every order of the marked cells.
    bool canBeWalkedInSomeOrder() const {
        if (marked.size() > 16) return false;
        std::vector<unsigned> possibleEnds(std::size_t{1} << marked.size());
        possibleEnds[1] = 1;
        unsigned all = 0;
        for (int cell = 0; cell <= goal(); ++cell) all |= marked[cell] ? 1U << cell : 0;
        for (unsigned visited = 1; visited < all; ++visited) {
            if (possibleEnds[visited] == 0) continue;
            for (const auto& [one, other] : openings) {
                for (const auto& [from, to] :
                     {std::pair(1U << one, 1U << other), std::pair(1U << other, 1U << one)}) {
                    if ((possibleEnds[visited] & from) != 0 && (visited & to) == 0)
                        possibleEnds[visited | to] |= to;
                }
            }
        }
        return (possibleEnds[all] >> goal() & 1) != 0;
    }
};

bool hasSizeOf(const Drawing& maze, const Grid& grid) {
    return grid.size() == maze.size() / 2 &&
           std::all_of(grid.begin(), grid.end(),
                       [&](const auto& row) { return row.size() == maze[0].size() / 2; });
}

}  // namespace

bool hasWayThrough(const Drawing& maze) {
    const Grid allMarked(maze.size() / 2,
                         std::vector<int>(maze[0].size() / 2, Maze::SOLUTION_PATH));
    const std::vector<int> groups = Layout(maze, allMarked).groups();
    return groups.front() == groups.back();
}

std::string faultInMarks(const Drawing& maze, const Grid& grid) {
    if (!hasSizeOf(maze, grid)) return "the grid has changed its size";
    const Layout layout(maze, grid);
    const auto markCount = std::count(layout.marked.begin(), layout.marked.end(), true);
    const std::vector<int> groups = layout.groups();
    const bool joined = layout.marked.front() && groups.front() == groups.back();
    if (!joined && !hasWayThrough(maze))
        return markCount == 0 ? "" : "there is no way through, yet cells are marked";
    if (markCount == 0) return "there is a way through, but no cell is marked";
    if (!layout.marked.front()) return "the top-left cell is not marked";
    if (!layout.marked.back()) return "the bottom-right cell is not marked";
    if (!joined) return "the marked cells do not join the two corners";

    const std::vector<int> neighbours = layout.neighbourCounts();
    bool plainPath = true;
    for (int cell = 0; cell <= layout.goal(); ++cell) {
        if (layout.marked[cell] && (neighbours[cell] != 2 || groups[cell] != groups.front()))
            plainPath = false;
    }
    return plainPath || layout.canBeWalkedInSomeOrder()
               ? ""
               : "cells that are not on the path are marked too";
}

assay::Picture drawMarks(const Drawing& maze, const Grid& grid) {
    if (!hasSizeOf(maze, grid)) return {};
    const Layout layout(maze, grid);
    const std::vector<int> neighbours = layout.neighbourCounts();
    assay::Picture picture = {"your marks: • is marked, and × is where a marked trail breaks off",
                              {}};
    for (const std::string& line : maze) {
        picture.rows.emplace_back();
        for (const char square : line)
            picture.rows.back().push_back(
                {"", square == '#' ? assay::Ink::Wall : assay::Ink::Plain});
    }
    const auto at = [&](int cell, int other) -> assay::Cell& {
        return picture.rows[cell / layout.cols + other / layout.cols + 1]
                           [cell % layout.cols + other % layout.cols + 1];
    };
    for (const auto& [from, to] : layout.openings) at(from, to) = {"•", assay::Ink::Right};
    for (int cell = 0; cell <= layout.goal(); ++cell) {
        if (!layout.marked[cell]) continue;
        at(cell, cell) = neighbours[cell] < 2 ? assay::Cell{"×", assay::Ink::Wrong}
                                              : assay::Cell{"•", assay::Ink::Right};
    }
    return picture;
}

void expectSolved(const Drawing& maze) {
    // Drawn unmarked if the call does not return.
    assay::illustrate([maze] {
        assay::Picture picture =
            drawMarks(maze, Grid(maze.size() / 2, std::vector<int>(maze[0].size() / 2)));
        picture.caption = "the maze";
        return picture;
    });
    const Grid grid = student::gridAfterSolving(maze);
    const std::string fault = faultInMarks(maze, grid);
    if (fault.empty()) return;
    assay::illustrate([maze, grid] { return drawMarks(maze, grid); });
    assay::fail(fault);
}
