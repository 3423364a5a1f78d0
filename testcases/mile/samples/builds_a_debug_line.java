// Synthetic sample: a string that grows by a number at a time is copied at each step.
// expect-score: 3.875
// expect-fails: growth, analysis
// expect-text: the work of line 17 grows fastest

public class VankinsMile {
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[] best = new long[n + 1];
        long answer = Long.MIN_VALUE;
        for (int row = n - 1; row >= 0; row--) {
            String shown = "";
            for (int col = n - 1; col >= 0; col--) {
                best[col] = board[row][col] + Math.max(best[col], best[col + 1]);
                answer = Math.max(answer, best[col]);
                shown = best[col] + " " + shown;
            }
            System.out.println(shown);
        }
        return answer;
    }
}
