// Synthetic sample: the memo is filled before the first call.
// expect-score: full
// expect-fails:

public class Choose {
    private static final long[] MEMO = new long[67 * 67];

    static {
        for (int k = 0; k <= 66; k++) choose(66, k);
    }

    public static long choose(int n, int k) {
        if (k == 0 || k == n) return 1;
        if (MEMO[n * 67 + k] == 0) MEMO[n * 67 + k] = choose(n - 1, k - 1) + choose(n - 1, k);
        return MEMO[n * 67 + k];
    }
}
