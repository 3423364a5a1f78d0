#include "assay/check.hpp"
#include "binding.hpp"
#include "vankin/boards.hpp"
#include "vankin/games.hpp"

using namespace assay;

TEST(Kilometer, Examples) {
    expectEqual(student::vankinsKilometer({{3}}), 3);
    expectEqual(student::vankinsKilometer({{1, 2}, {3, 4}}), 10);
    expectEqual(student::vankinsKilometer(exampleBoard()), 25);
}

TEST(Kilometer, LeftExit) {
    expectEqual(student::vankinsKilometer({{-9, -9, -9}, {5, -9, -9}, {-9, -9, -9}}), 5);
}

RC_GTEST_PROP(Kilometer, Random, ()) {
    const Board board = *boardsUpTo(5);
    const Game best = bestOfAllGames(board, Moves::RightLeftOrDown);
    RC_PRE(best.score >= 0);
    expectScoreOf(best, student::vankinsKilometer, board);
}

RC_GTEST_PROP(Kilometer, Negative, ()) {
    const Board board =
        *rc::gen::oneOf(boardsUpTo(4, -9, 3), boardsUpTo(4, -billion, -billion / 2));
    const Game best = bestOfAllGames(board, Moves::RightLeftOrDown);
    RC_PRE(best.score < 0);
    expectScoreOf(best, student::vankinsKilometer, board);
}

TEST(Kilometer, NegativeLimit) {
    expectEqual(student::vankinsKilometer({{-billion}}), -billion);
    expectEqual(student::vankinsKilometer(Board(3, {-billion, -billion, -billion})), -billion);
}

TEST(Kilometer, Growth) {
    measureGrowth(256, [](int side) {
        const auto [board, answer] = sample(staircases(side));
        expectEqual(student::vankinsKilometer(board), answer);
    });
}

TEST(Kilometer, Again) {
    forCases(12, [] {
        const Board first = *boardsUpTo(4);
        expectSameWhenCalledAgain(student::vankinsKilometer, first, *boardsUpTo(4));
    });
}
