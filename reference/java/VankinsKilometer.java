public class VankinsKilometer {
    // Within a row the token keeps to one direction. A sweep each way finds the best game from every
    // square that heads that way, given the best games from the row below. ../kilometer.cpp has the proof.
    // Time: O(n^2)
    public static long vankinsKilometer(int[][] board) {
        int n = board.length;
        long[][] best = new long[n + 1][n];
        long answer = Long.MIN_VALUE;
        for (int row = n - 1; row >= 0; row--) {
            long left = 0;
            for (int col = 0; col < n; col++) {
                left = board[row][col] + Math.max(best[row + 1][col], left);
                best[row][col] = left;
            }
            long right = 0;
            for (int col = n - 1; col >= 0; col--) {
                right = board[row][col] + Math.max(best[row + 1][col], right);
                best[row][col] = Math.max(best[row][col], right);
                answer = Math.max(answer, best[row][col]);
            }
        }
        return answer;
    }
}
