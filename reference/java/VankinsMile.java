public class VankinsMile {
    // best[r][c] is the best score of a game that starts on (r, c): that square, plus the better of
    // the games from below and from the right. ../mile.cpp has the proof.
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[][] best = new long[n + 1][n + 1];
        long answer = Long.MIN_VALUE;
        for (int row = n - 1; row >= 0; row--) {
            for (int col = n - 1; col >= 0; col--) {
                best[row][col] = board[row][col] + Math.max(best[row + 1][col], best[row][col + 1]);
                answer = Math.max(answer, best[row][col]);
            }
        }
        return answer;
    }
}
