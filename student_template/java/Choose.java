public class Choose {
    /** The number of ways to choose k of n things, for k from 0 to n. */
    public static long choose(int n, int k) {
        // Your code goes here.
        return 0;
    }

    /** Prints the first ten rows of Pascal's triangle. */
    public static void main(String[] args) {
        for (int n = 0; n < 10; n++) {
            for (int k = 0; k <= n; k++) System.out.print(choose(n, k) + "\t");
            System.out.println();
        }
    }
}
