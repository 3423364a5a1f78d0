// Synthetic sample: the best score starts at 0.
// expect-score: 4.5
// expect-fails: negative
// expect-call: vankinsKilometer(new int[][] {{-1}})

public class VankinsKilometer {
    // A sweep each way along a row, given the best games from the row below.
    // Time: O(n^2)
    public static long vankinsKilometer(int[][] board) {
        int n = board.length;
        long[][] best = new long[n + 1][n];
        long answer = 0;
        for (int r = n - 1; r >= 0; r--) {
            long left = 0, right = 0;
            for (int c = 0; c < n; c++) best[r][c] = left = board[r][c] + Math.max(best[r + 1][c], left);
            for (int c = n - 1; c >= 0; c--) {
                right = board[r][c] + Math.max(best[r + 1][c], right);
                best[r][c] = Math.max(best[r][c], right);
                answer = Math.max(answer, best[r][c]);
            }
        }
        return answer;
    }
}
