// Synthetic sample: the best score starts at 0.
// expect-score: 4.5
// expect-fails: negative
// expect-call: vankinsMile(new int[][] {{-1}})

public class VankinsMile {
    // best[r][c] is the best score of a game that starts on that square.
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[][] best = new long[n + 1][n + 1];
        long answer = 0;
        for (int r = n - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                best[r][c] = board[r][c] + Math.max(best[r + 1][c], best[r][c + 1]);
                answer = Math.max(answer, best[r][c]);
            }
        }
        return answer;
    }
}
