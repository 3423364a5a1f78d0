// Synthetic sample: right, though it wipes the board and has a main that prompts.
// expect-score: full
// expect-fails:

public class VankinsMile {
    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        int n = board.length;
        long[] best = new long[n + 1];
        long answer = Long.MIN_VALUE;
        for (int r = n - 1; r >= 0; r--) {
            for (int c = n - 1; c >= 0; c--) {
                best[c] = board[r][c] + Math.max(best[c], best[c + 1]);
                board[r][c] = 0;
                answer = Math.max(answer, best[c]);
            }
        }
        return answer;
    }

    public static void main(String[] args) {
        System.out.print("Side? ");
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(vankinsMile(new int[n][n]));
        System.exit(0);
    }
}
