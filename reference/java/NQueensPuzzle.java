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
        if (row == numQueens) return true;

        for (int col = 0; col < numQueens; col++) {
            if (isAttacked(row, col)) continue;
            queenCol[row] = col;
            if (solve(row + 1)) return true;
        }
        return false;
    }

    /** Whether a queen in an earlier row shares a column or a diagonal with this square. */
    private boolean isAttacked(int row, int col) {
        for (int earlierRow = 0; earlierRow < row; earlierRow++) {
            int colDistance = Math.abs(col - queenCol[earlierRow]);
            if (colDistance == 0 || colDistance == row - earlierRow) return true;
        }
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
