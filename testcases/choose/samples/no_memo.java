// Synthetic sample: right, without the challenge.
// expect-score: full
// expect-fails: memo

public class Choose {
    public static long choose(int n, int k) {
        if (k == 0 || k == n) return 1;
        return choose(n - 1, k - 1) + choose(n - 1, k);
    }
}
