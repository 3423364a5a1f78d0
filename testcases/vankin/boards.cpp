#include "vankin/boards.hpp"

namespace {

int between(rc::Random& random, long long low, long long high) {
    return static_cast<int>(low + static_cast<long long>(random.next() % (high - low + 1)));
}

Board fill(int side, const std::function<int(int, int)>& valueAt) {
    Board board(side, std::vector<int>(side));
    for (int row = 0; row < side; ++row) {
        for (int col = 0; col < side; ++col) board[row][col] = valueAt(row, col);
    }
    return board;
}

using Change = std::function<Board(const Board&)>;

void addSmallerBoards(int side, std::vector<Change>& changes) {
    for (int smaller = 1; smaller < side;
         smaller += smaller < 4 ? 1 : std::max(1, std::min(smaller, (side - smaller) / 2))) {
        const int spare = side - smaller;
        for (const auto& [top, left] : {std::pair(0, 0), {spare, spare}, {spare, 0}, {0, spare}}) {
            changes.emplace_back([smaller, top = top, left = left](const Board& board) {
                return fill(smaller,
                            [&](int row, int col) { return board[top + row][left + col]; });
            });
        }
    }
    for (int cut = 0; side > 2 && side <= 8 && cut < side * side; ++cut) {
        changes.emplace_back([=](const Board& board) {
            return fill(side - 1, [&](int row, int col) {
                return board[row + (row >= cut / side ? 1 : 0)][col + (col >= cut % side ? 1 : 0)];
            });
        });
    }
}

void addSmallerValues(const Board& board, std::vector<Change>& changes) {
    const int side = static_cast<int>(board.size());
    const auto changeAll = [&](int (*smaller)(int)) {
        const auto change = [=](const Board& old) {
            return fill(side, [&](int row, int col) { return smaller(old[row][col]); });
        };
        if (change(board) != board) changes.emplace_back(change);
    };
    changeAll([](int) { return 0; });
    changeAll([](int value) { return std::clamp(value, -1, 1); });
    changeAll([](int value) { return value / 2; });
    for (int square = 0; side <= 8 && square < side * side; ++square) {
        const int value = board[square / side][square % side];
        // To 0, then half of the way there, a quarter, and so on; huge values stop at an eighth.
        for (int step = value;
             step != 0 && (std::abs(value) < 100 || std::abs(step) >= std::abs(value) / 8);
             step /= 2) {
            changes.emplace_back([=](Board changed) {
                changed[square / side][square % side] -= step;
                return changed;
            });
        }
    }
}

rc::Seq<Board> simplerBoards(const Board& board) {
    std::vector<Change> changes;
    addSmallerBoards(static_cast<int>(board.size()), changes);
    addSmallerValues(board, changes);
    return rc::seq::map(rc::seq::fromContainer(changes),
                        [board](const Change& change) { return change(board); });
}

rc::Gen<Board> shrinking(const std::function<Board(rc::Random&, int)>& make) {
    return [make](rc::Random random, int size) {
        return rc::shrinkable::shrinkRecur(make(random, size), &simplerBoards);
    };
}

}  // namespace

rc::Gen<Board> boardsUpTo(int largestSide, int low, int high) {
    return shrinking([=](rc::Random& random, int size) {
        const int side =
            between(random, 1 + size / 50, 2 + (largestSide - 2) * std::min(2 * size, 100) / 100);
        const long long third = (static_cast<long long>(high) - low) / 3;
        const int mood = between(random, 0, 3);
        return fill(side, [&](int, int) {
            return between(random, mood == 0 ? low + third : low, mood == 1 ? high - third : high);
        });
    });
}

rc::Gen<Board> islands(int side) {
    return shrinking([=](rc::Random& random, int) {
        const auto onIsland = [&](int at) { return at >= side / 5 && at < side * 3 / 5; };
        return fill(side, [&](int row, int col) {
            return between(random, billion - billion / 10, billion) *
                   (onIsland(row) && onIsland(col) ? 1 : -1);
        });
    });
}

rc::Gen<Board> extremeBoardsUpTo(int largestSide) {
    return shrinking([=](rc::Random& random, int) {
        const std::vector<int> values = {-billion, -billion,    1 - billion, -1,
                                         0,        billion - 1, billion};
        return fill(between(random, 1, largestSide),
                    [&](int, int) { return values[between(random, 0, 6)]; });
    });
}

rc::Gen<Board> farIslands(int side) {
    return shrinking([=](rc::Random&, int) {
        const auto onIsland = [&](int at) { return at >= side - 5 && at < side - 1; };
        return fill(side, [&](int row, int col) {
            return onIsland(row) && onIsland(col) ? billion : -billion;
        });
    });
}

rc::Gen<Board> zeros(int side) {
    return shrinking([=](rc::Random&, int) { return Board(side, std::vector<int>(side)); });
}

rc::Gen<BoardWithAnswer> staircases(int side) {
    return [side](rc::Random random, int) {
        BoardWithAnswer known = {fill(side, [&](int, int) { return between(random, -99, -1); }), 0};
        if (side >= 4) known.board.back().front() = 1;
        for (int row = 0, col = 0; row < side;) {
            known.answer += known.board[row][col] = between(random, 1, 99);
            const int movesLeft = 2 * (side - 1) - row - col;
            ++(movesLeft > 0 && between(random, 1, movesLeft) <= side - 1 - col ? col : row);
        }
        return rc::shrinkable::just(std::move(known));
    };
}

Board exampleBoard() {
    return {{-1, 7, -8, 10, -5},
            {-4, -9, 8, -6, 0},
            {5, -2, -6, -6, 7},
            {-7, 4, 7, -3, -3},
            {7, 1, -6, 4, -9}};
}
