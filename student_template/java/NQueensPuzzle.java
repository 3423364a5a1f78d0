/** Places n queens on an n x n board so that none attacks another. */
public class NQueensPuzzle {
    private final int numQueens;
    /** The column of the queen in each row. */
    private final int[] queenCol;

    public NQueensPuzzle(int numQueens) {
        this.numQueens = numQueens;
        queenCol = new int[numQueens];
        solve(0);
    }

    /** Given queens in the rows above, tries to fill this row and those below, and says whether it did. */
    private boolean solve(int row) {
        // Your code goes here.
        return false;
    }

    public int getQueenColumn(int row) {
        return queenCol[row];
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < numQueens; row++) {
            for (int col = 0; col < numQueens; col++) text.append(queenCol[row] == col ? "Q " : "+ ");
            text.append("\n");
        }
        return text.toString();
    }

    public static void main(String[] args) {
        System.out.print(new NQueensPuzzle(args.length > 0 ? Integer.parseInt(args[0]) : 8));
    }
}
