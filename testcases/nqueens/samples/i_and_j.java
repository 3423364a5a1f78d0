// Synthetic sample: right, with loop variables that earn advice.
// expect-score: full
// expect-fails:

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
        for (int i = 0; i < size; i++) {
            boolean conflict = false;
            for (int j = 0; j < row; j++) {
                if (columns[j] == i || Math.abs(columns[j] - i) == row - j) conflict = true;
            }
            if (!conflict) {
                columns[row] = i;
                if (solve(row + 1)) return true;
            }
        }
        return false;
    }
}
