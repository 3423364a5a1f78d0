// Synthetic sample: the class has another name.
// expect-score: 2.4
// expect-text: the class is called Binomial, but it must be called Choose

public class Binomial {
    public static long choose(int n, int k) {
        return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);
    }
}
