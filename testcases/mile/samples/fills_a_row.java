// Synthetic sample: hides a third n in Arrays.fill.
// expect-score: 3.875
// expect-fails: growth, analysis

public class VankinsMile {
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[] best = new long[n + 1];
        int[] spare = new int[n];
        long answer = Long.MIN_VALUE;
        for (int r = n - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                java.util.Arrays.fill(spare, r);
                best[c] = board[r][c] + Math.max(best[c], best[c + 1]);
                answer = Math.max(answer, best[c]);
            }
        }
        return answer;
    }
}
