// Synthetic sample: the result has the wrong type.
// expect-score: 2.4
// expect-text: Choose.choose returns int, not long

public class Choose {
    public static int choose(int n, int k) {
        return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);
    }
}
