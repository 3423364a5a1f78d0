// Synthetic sample: valid boards, but not the first.
// expect-score: 7
// expect-fails: first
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
        for (int col = size - 1; col >= 0; col--) {
            boolean conflict = false;
            for (int above = 0; above < row; above++) {
                if (columns[above] == col || Math.abs(columns[above] - col) == row - above) conflict = true;
            }
            if (!conflict) {
                columns[row] = col;
                if (solve(row + 1)) return true;
            }
        }
        return false;
    }
}
