public class Choose {
    /** Row 66 is the last that fits in a long. No entry is 0, so 0 means "not worked out yet". */
    private static final long[][] MEMO = new long[67][67];

    /** The number of ways to choose k of n things, for k from 0 to n. */
    public static long choose(int n, int k) {
        if (k == 0 || k == n) return 1;
        if (MEMO[n][k] == 0) MEMO[n][k] = choose(n - 1, k - 1) + choose(n - 1, k);
        return MEMO[n][k];
    }

    /** Prints the first ten rows of Pascal's triangle. */
    public static void main(String[] args) {
        for (int n = 0; n < 10; n++) {
            for (int k = 0; k <= n; k++) System.out.print(choose(n, k) + "\t");
            System.out.println();
        }
    }
}
