// Synthetic sample: no abs, so one diagonal is never checked.
// expect-score: 3.25
// expect-fails: larger, impossible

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
                if (columns[above] == col || col - columns[above] == row - above) conflict = true;
            }
            if (!conflict) {
                columns[row] = col;
                if (solve(row + 1)) return true;
            }
        }
        return false;
    }
}
