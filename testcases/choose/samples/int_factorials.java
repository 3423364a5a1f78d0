// Synthetic sample: 13! overflows an int, and a recursive factorial is not Pascal's rule.
// expect-score: 1.75
// expect-fails: larger, recursion
// expect-call: choose(13, 1)

public class Choose {
    public static int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

    public static long choose(int n, int k) { return factorial(n) / (factorial(k) * factorial(n - k)); }
}
