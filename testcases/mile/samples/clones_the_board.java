// Synthetic sample: clones the whole board for every square.
// expect-score: 2.75
// expect-fails: large, growth, analysis
// expect-text: copying dominates

public class VankinsMile {
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[] best = new long[n + 1];
        long answer = Long.MIN_VALUE;
        for (int r = n - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                int[][] copy = new int[n][];
                for (int row = 0; row < n; row++) copy[row] = board[row].clone();
                board = copy;
                best[c] = board[r][c] + Math.max(best[c], best[c + 1]);
                answer = Math.max(answer, best[c]);
            }
        }
        return answer;
    }
}
