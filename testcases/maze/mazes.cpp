#include "maze/mazes.hpp"

#include <algorithm>
#include <random>
#include <sstream>

#include "maze.hpp"

namespace {

struct Plan {
    int rows;
    int cols;
    unsigned seed;
};

Drawing solidWalls(int rows, int cols) {
    Drawing drawing(2 * rows + 1, std::string(2 * cols + 1, '#'));
    drawing.front()[1] = drawing.back()[2 * cols - 1] = ' ';
    for (int y = 1; y < 2 * rows; y += 2) {
        for (int x = 1; x < 2 * cols; x += 2) drawing[y][x] = ' ';
    }
    return drawing;
}

Drawing carve(const Plan& plan) {
    std::string text = Maze(plan.rows, plan.cols, plan.seed / 2).toString();
    text.pop_back();
    // Carving starts at the entrance, which so has one way on. Turned round, it may have two.
    if (plan.seed % 2 == 1) std::reverse(text.begin(), text.end());
    std::istringstream lines(text);
    Drawing drawing;
    for (std::string line; std::getline(lines, line);) drawing.push_back(line);
    return drawing;
}

Drawing tangle(const Plan& plan) {
    Drawing drawing = solidWalls(plan.rows, plan.cols);
    std::mt19937 random(plan.seed);
    for (int y = 1; y < 2 * plan.rows; ++y) {
        for (int x = 1 + y % 2; x < 2 * plan.cols; x += 2)
            drawing[y][x] = random() % 10 < 7 ? ' ' : '#';
    }
    return drawing;
}

bool hasShape(int rows, int cols, Shape shape) {
    return shape == Shape::Any || (rows == cols) == (shape == Shape::Square);
}

// Smallest first, and always the same few mazes of each size, so that everyone with the same
// mistake is shown the same maze.
std::vector<Plan> simplerPlans(const Plan& plan, Shape shape) {
    std::vector<Plan> plans;
    const auto nextSide = [](int side) { return side < 12 ? side + 1 : side * 3 / 2; };
    for (int rows = 1; rows <= plan.rows; rows = nextSide(rows)) {
        for (int cols = 1; cols <= plan.cols; cols = nextSide(cols)) {
            const unsigned seeds = rows * cols <= 16 ? 24 : rows * cols <= 36 ? 4 : 1;
            const bool sameSize = rows == plan.rows && cols == plan.cols;
            for (unsigned seed = 0; seed < seeds && (!sameSize || seed < plan.seed); ++seed) {
                if (hasShape(rows, cols, shape)) plans.push_back({rows, cols, seed});
            }
        }
    }
    std::stable_sort(plans.begin(), plans.end(), [](const Plan& left, const Plan& right) {
        return left.rows * left.cols < right.rows * right.cols;
    });
    return plans;
}

template <class Draw>
rc::Gen<Drawing> mazes(Shape shape, Draw draw,
                       const std::function<Plan(rc::Random&, int)>& choose) {
    return [=](rc::Random random, int size) {
        const auto shrinks = [shape](const Plan& plan) {
            return rc::seq::fromContainer(simplerPlans(plan, shape));
        };
        return rc::shrinkable::map(rc::shrinkable::shrinkRecur(choose(random, size), shrinks),
                                   draw);
    };
}

Plan randomPlan(rc::Random& random, Shape shape, int largestSide) {
    const auto side = [&] { return static_cast<int>(1 + random.next() % largestSide); };
    for (;;) {
        const Plan plan = {side(), side(), static_cast<unsigned>(random.next())};
        if (hasShape(plan.rows, plan.cols, shape)) return plan;
    }
}

}  // namespace

rc::Gen<Drawing> perfectMazes(Shape shape, int largestSide) {
    return mazes(shape, carve, [=](rc::Random& random, int size) {
        return randomPlan(random, shape, 2 + (largestSide - 2) * size / rc::kNominalSize);
    });
}

rc::Gen<Drawing> perfectMazesOf(int rows, int cols) {
    return mazes(Shape::Any, carve, [=](rc::Random& random, int) {
        return Plan{rows, cols, static_cast<unsigned>(random.next())};
    });
}

rc::Gen<Drawing> tangledMazes() {
    return mazes(Shape::Any, tangle,
                 [](rc::Random& random, int) { return randomPlan(random, Shape::Any, 4); });
}

Drawing corridor(int length) {
    const int side = (length + 1) / 2;
    Drawing drawing = solidWalls(side, side);
    for (int at = 1; at < 2 * side; ++at) drawing[1][at] = drawing[at][2 * side - 1] = ' ';
    return drawing;
}

Drawing windingMaze(int rows, int cols, int windingRows) {
    Drawing drawing = solidWalls(rows, cols);
    for (int row = 0; row < rows; ++row) {
        drawing[2 * row + 1].replace(1, 2 * cols - 1, 2 * cols - 1, ' ');
        const bool turnsOnTheLeft = row < windingRows && row % 2 == 1;
        if (row + 1 < rows) drawing[2 * row + 2][turnsOnTheLeft ? 1 : 2 * cols - 1] = ' ';
    }
    return drawing;
}
