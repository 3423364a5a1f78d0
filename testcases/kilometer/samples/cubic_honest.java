// Synthetic sample: tries every run along a row, and says so.
// expect-score: 4.375
// expect-fails: growth

public class VankinsKilometer {
    // Time: O(n^3)
    public static long vankinsKilometer(int[][] board) {
        int n = board.length;
        long[][] best = new long[n + 1][n];
        long answer = Long.MIN_VALUE;
        for (int r = n - 1; r >= 0; r--) {
            for (int c = 0; c < n; c++) {
                best[r][c] = Long.MIN_VALUE;
                for (int step = -1; step <= 1; step += 2) {
                    long run = 0;
                    for (int end = c; end >= 0 && end < n; end += step) {
                        run += board[r][end];
                        best[r][c] = Math.max(best[r][c], run + best[r + 1][end]);
                    }
                    best[r][c] = Math.max(best[r][c], run);
                }
                answer = Math.max(answer, best[r][c]);
            }
        }
        return answer;
    }
}
