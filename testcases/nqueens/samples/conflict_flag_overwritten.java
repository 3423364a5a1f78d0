// Synthetic sample: only the last earlier row decides.
// expect-score: 5.4
// expect-fails: small, larger
// expect-call: new NQueensPuzzle(4)

public class NQueensPuzzle {
    private int size;
    private int[] columns;

    public NQueensPuzzle(int n) {
        size = n;
        columns = new int[n];
        solve(0);
    }

    public int getQueenColumn(int row) { return columns[row]; }

    private boolean solve(int row) {
        if (row == size) return true;
        for (int col = 0; col < size; col++) {
            boolean conflict = false;
            for (int above = 0; above < row; above++) {
                conflict = columns[above] == col || Math.abs(columns[above] - col) == row - above;
            }
            if (!conflict) {
                columns[row] = col;
                if (solve(row + 1)) return true;
            }
        }
        return false;
    }
}
