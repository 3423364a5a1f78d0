public class VankinsMile {
    // Describe your algorithm here, and replace the question mark.
    // Time: O(?)
    public static long vankinsMile(int[][] board) {
        // Your code goes here.
        return 0;
    }

    public static void main(String[] args) {
        int[][] board = {
            {-1, 7, -8, 10, -5},
            {-4, -9, 8, -6, 0},
            {5, -2, -6, -6, 7},
            {-7, 4, 7, -3, -3},
            {7, 1, -6, 4, -9},
        };
        System.out.println("Best Mile: " + vankinsMile(board));
    }
}
