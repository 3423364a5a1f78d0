// Synthetic sample: the right values, from a loop.
// expect-score: 3
// expect-fails: recursion

public class Choose {
    public static long choose(int n, int k) {
        long ways = 1;
        for (int taken = 0; taken < k; ++taken) ways = ways * (n - taken) / (taken + 1);
        return ways;
    }
}
