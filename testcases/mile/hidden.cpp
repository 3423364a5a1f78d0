#include "assay/check.hpp"
#include "best_paths.hpp"
#include "binding.hpp"
#include "vankin/boards.hpp"
#include "vankin/games.hpp"

namespace {

// Boards where every game loses have a criterion of their own.
void expectLikeReference(const Board& board) {
    const Game best = gameOn(board, bestMilePath(board));
    RC_PRE(best.score >= 0);
    expectScoreOf(best, student::vankinsMile, board);
}

}  // namespace

TEST(Mile, LargeValues) {
    assay::forCases(60, [] { expectLikeReference(*boardsUpTo(7, -billion, billion)); });
    assay::forCases(20, [] { expectLikeReference(*extremeBoardsUpTo(4)); });
}

TEST(Mile, LargeBoards) {
    assay::forCases(12, [] { expectLikeReference(*boardsUpTo(24)); });
    assay::forCases(1, [] { expectLikeReference(*zeros(24)); });
    for (const int side : {25, 256})
        assay::forCases(1, [=] { expectLikeReference(*islands(side)); });
    assay::forCases(1, [] { expectLikeReference(*farIslands(256)); });
}
