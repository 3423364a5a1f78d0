// Synthetic sample: takes the goal's column from the number of rows.
// expect-score: 4.2
// expect-fails: oblong, loops, letter

package homework.twelve;

import java.util.*;

public class Maze {
    static final int UNREACHED = 0, REACHED = 1, SOLUTION_PATH = 2, RIGHT = 0, UP = 1, LEFT = 2, DOWN = 3;
    static final int[] DIRECTIONS = {RIGHT, UP, LEFT, DOWN}, ROW_CHANGE = {0, -1, 0, 1}, COL_CHANGE = {1, 0, -1, 0};
    private int rows, cols;
    private int[][] grid;
    private boolean[][] east, south;

    public void solveMaze() {
        solveMaze(0, 0);
    }

    private boolean solveMaze(int row, int col) {
        grid[row][col] = SOLUTION_PATH;
        if (row == rows - 1 && col == rows - 1) return true;
        for (int dir : DIRECTIONS) {
            int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
            if (canTravel(row, col, dir) && grid[r][c] != SOLUTION_PATH && solveMaze(r, c)) return true;
        }
        grid[row][col] = REACHED;
        return false;
    }

    public Maze(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
        grid = new int[rows][cols];
        east = new boolean[rows][cols - 1];
        south = new boolean[rows - 1][cols];
        makeMaze(0, 0);
    }

    private void makeMaze(int row, int col) {
        grid[row][col] = REACHED;
        List<Integer> order = Arrays.asList(RIGHT, UP, LEFT, DOWN);
        Collections.shuffle(order);
        for (int dir : order) {
            int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
            if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] != UNREACHED) continue;
            (r == row ? east : south)[Math.min(row, r)][Math.min(col, c)] = true;
            makeMaze(r, c);
        }
    }

    public boolean canTravel(int row, int col, int dir) {
        int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
        return r >= 0 && r < rows && c >= 0 && c < cols && (r == row ? east : south)[Math.min(row, r)][Math.min(col, c)];
    }

    public int getGrid(int row, int col) { return grid[row][col]; }
    public void setOpenRight(int row, int col, boolean isOpen) { east[row][col] = isOpen; }
    public void setOpenDown(int row, int col, boolean isOpen) { south[row][col] = isOpen; }
}
