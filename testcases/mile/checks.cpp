#include "assay/check.hpp"
#include "binding.hpp"
#include "vankin/boards.hpp"
#include "vankin/games.hpp"

using namespace assay;

TEST(Mile, Examples) {
    expectEqual(student::vankinsMile({{3}}), 3);
    expectEqual(student::vankinsMile({{1, -2}, {3, 4}}), 8);
    expectEqual(student::vankinsMile(exampleBoard()), 15);
}

RC_GTEST_PROP(Mile, Random, ()) {
    const Board board = *boardsUpTo(6);
    const Game best = bestOfAllGames(board, Moves::RightOrDown);
    RC_PRE(best.score >= 0);
    expectScoreOf(best, student::vankinsMile, board);
}

TEST(Mile, NegativeExample) {
    expectEqual(student::vankinsMile({{-9, -9, -9}, {5, -9, -9}, {-9, -9, -9}}), -4);
}

RC_GTEST_PROP(Mile, Negative, ()) {
    const Board board =
        *rc::gen::oneOf(boardsUpTo(4, -9, 3), boardsUpTo(4, -billion, -billion / 2));
    const Game best = bestOfAllGames(board, Moves::RightOrDown);
    RC_PRE(best.score < 0);
    expectScoreOf(best, student::vankinsMile, board);
}

TEST(Mile, NegativeLimit) {
    expectEqual(student::vankinsMile({{-billion}}), -billion);
    expectEqual(student::vankinsMile(Board(3, {-billion, -billion, -billion})), -billion);
}

TEST(Mile, Growth) {
    measureGrowth(256, [](int side) {
        const auto [board, answer] = sample(staircases(side));
        expectEqual(student::vankinsMile(board), answer);
    });
}

TEST(Mile, Again) {
    forCases(12, [] {
        const Board first = *boardsUpTo(4);
        expectSameWhenCalledAgain(student::vankinsMile, first, *boardsUpTo(4));
    });
}
