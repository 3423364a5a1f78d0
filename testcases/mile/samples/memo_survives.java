// Synthetic sample: the memo is never cleared.
// expect-score: 4.75
// expect-fails: again
// expect-text: only after an earlier call

import java.util.*;

public class VankinsMile {
    static Map<Integer, Long> memo = new HashMap<>();

    static long from(int[][] board, int r, int c) {
        if (r == board.length || c == board.length) return 0;
        Long known = memo.get(r * 1000 + c);
        if (known != null) return known;
        long score = board[r][c] + Math.max(from(board, r + 1, c), from(board, r, c + 1));
        memo.put(r * 1000 + c, score);
        return score;
    }

    // Time: O(n^2)
    public static long vankinsMile(int[][] board) {
        long answer = Long.MIN_VALUE;
        for (int r = 0; r < board.length; r++) {
            for (int c = 0; c < board.length; c++) answer = Math.max(answer, from(board, r, c));
        }
        return answer;
    }
}
