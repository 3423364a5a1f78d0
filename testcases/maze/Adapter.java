import assay.Student;

class Adapter {
    static int[][] gridAfterSolving(String[] drawing) throws Exception {
        Student.Member setOpenRight = Student.member("Maze", "public void setOpenRight(int row, int col, boolean isOpen)");
        Student.Member setOpenDown = Student.member("Maze", "public void setOpenDown(int row, int col, boolean isOpen)");
        Student.Member solveMaze = Student.member("Maze", "public void solveMaze()");
        Student.Member getGrid = Student.member("Maze", "public int getGrid(int row, int col)");
        int rows = drawing.length / 2;
        int cols = drawing[0].length() / 2;

        // The constructor carves a random maze, so every wall is then set from the drawing.
        Object maze = Student.member("Maze", "public Maze(int rows, int cols)").call(rows, cols);
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                if (col + 1 < cols) setOpenRight.callOn(maze, row, col, drawing[2 * row + 1].charAt(2 * col + 2) != '#');
                if (row + 1 < rows) setOpenDown.callOn(maze, row, col, drawing[2 * row + 2].charAt(2 * col + 1) != '#');
            }
        }
        Student.measured(() -> solveMaze.callOn(maze));

        int[][] grid = new int[rows][cols];
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) grid[row][col] = (int) getGrid.callOn(maze, row, col);
        }
        return grid;
    }

    static String showGridAfterSolving(String[] drawing) {
        return "new Maze(" + drawing.length / 2 + ", " + drawing[0].length() / 2 + ").solveMaze() /* with the walls \""
                + String.join("\", \"", drawing) + "\" */";
    }
}
