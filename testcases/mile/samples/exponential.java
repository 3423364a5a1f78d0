// Synthetic sample: tries every game, and says so.
// expect-score: 3.25
// expect-fails: large, growth

public class VankinsMile {
    public static long from(int[][] board, int r, int c) {
        int n = board.length;
        if (r == n || c == n) return 0;
        long score = board[r][c] + Math.max(from(board, r + 1, c), from(board, r, c + 1));
        return score;
    }

    // Time: O(4^n)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long answer = Long.MIN_VALUE;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) answer = Math.max(answer, from(board, r, c));
        }
        return answer;
    }
}
