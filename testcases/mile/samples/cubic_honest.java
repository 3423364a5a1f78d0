// Synthetic sample: tries every run along a row, and says so.
// expect-score: 4.375
// expect-fails: growth

public class VankinsMile {
    // best[r][c] is the best score of a game that starts on that square.
    // Time: O(n^3)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[][] best = new long[n + 1][n + 1];
        long answer = Long.MIN_VALUE;
        for (int r = n - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                long run = 0;
                best[r][c] = Long.MIN_VALUE;
                for (int end = c; end < n; end++) {
                    run += board[r][end];
                    best[r][c] = Math.max(best[r][c], run + best[r + 1][end]);
                }
                best[r][c] = Math.max(best[r][c], run);
                answer = Math.max(answer, best[r][c]);
            }
        }
        return answer;
    }
}
