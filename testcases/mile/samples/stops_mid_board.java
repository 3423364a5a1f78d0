// Synthetic sample: the token may stop wherever it likes.
// expect-score: 2.5
// expect-fails: random, negative, large

public class VankinsMile {
    // best[r][c] is the best score of a game that starts on that square.
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[][] best = new long[n + 1][n + 1];
        long answer = Long.MIN_VALUE;
        for (int r = n - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                best[r][c] = board[r][c] + Math.max(0L, Math.max(best[r + 1][c], best[r][c + 1]));
                answer = Math.max(answer, best[r][c]);
            }
        }
        return answer;
    }
}
