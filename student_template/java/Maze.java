import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import javax.imageio.ImageIO;

/** A grid of cells with walls between them. You write the two solveMaze methods. */
public class Maze {
    public static final int UNREACHED = 0, REACHED = 1, SOLUTION_PATH = 2;
    public static final int RIGHT = 0, UP = 1, LEFT = 2, DOWN = 3;
    public static final int[] DIRECTIONS = {RIGHT, UP, LEFT, DOWN};
    public static final int[] ROW_CHANGE = {0, -1, 0, 1};
    public static final int[] COL_CHANGE = {1, 0, -1, 0};

    private final int rows;
    private final int cols;
    private int[][] grid;
    private boolean[][] openRight;
    private boolean[][] openDown;

    /** Marks a path from the top-left cell to the bottom-right one, if there is one. */
    public void solveMaze() {
        // Your code goes here.
    }

    /** Tries to extend the marked path through this cell to the goal, and says whether it did. */
    private boolean solveMaze(int row, int col) {
        // Your code goes here.
        return false;
    }

    // The rest is written for you.

    public Maze(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
        makeMaze();
    }

    /** Carves a random maze, with exactly one way between any two cells. Every cell ends up REACHED. */
    public final void makeMaze() {
        grid = new int[rows][cols];
        openRight = new boolean[rows][cols - 1];
        openDown = new boolean[rows - 1][cols];
        Random random = new Random();
        Deque<Integer> trail = new ArrayDeque<>();
        trail.push(0);
        grid[0][0] = REACHED;
        int[] choices = new int[DIRECTIONS.length];
        while (!trail.isEmpty()) {
            int row = trail.peek() / cols;
            int col = trail.peek() % cols;
            int choiceCount = 0;
            for (int dir : DIRECTIONS) {
                int nextRow = row + ROW_CHANGE[dir];
                int nextCol = col + COL_CHANGE[dir];
                if (isInside(nextRow, nextCol) && grid[nextRow][nextCol] == UNREACHED) choices[choiceCount++] = dir;
            }
            if (choiceCount == 0) {
                trail.pop();
                continue;
            }
            int dir = choices[random.nextInt(choiceCount)];
            int nextRow = row + ROW_CHANGE[dir];
            int nextCol = col + COL_CHANGE[dir];
            (nextRow == row ? openRight : openDown)[Math.min(row, nextRow)][Math.min(col, nextCol)] = true;
            grid[nextRow][nextCol] = REACHED;
            trail.push(nextRow * cols + nextCol);
        }
    }

    private boolean isInside(int row, int col) {
        return row >= 0 && row < rows && col >= 0 && col < cols;
    }

    /** Whether a step in direction dir stays in the maze and meets no wall. */
    public boolean canTravel(int row, int col, int dir) {
        int nextRow = row + ROW_CHANGE[dir];
        int nextCol = col + COL_CHANGE[dir];
        return isInside(row, col) && isInside(nextRow, nextCol)
                && (nextRow == row ? openRight : openDown)[Math.min(row, nextRow)][Math.min(col, nextCol)];
    }

    public int getRows() { return rows; }

    public int getCols() { return cols; }

    public int getGrid(int row, int col) { return grid[row][col]; }

    public boolean getOpenRight(int row, int col) { return openRight[row][col]; }

    public boolean getOpenDown(int row, int col) { return openDown[row][col]; }

    public void setOpenRight(int row, int col, boolean isOpen) { openRight[row][col] = isOpen; }

    public void setOpenDown(int row, int col, boolean isOpen) { openDown[row][col] = isOpen; }

    private char between(int row, int col, int otherRow, int otherCol) {
        return grid[row][col] == SOLUTION_PATH && grid[otherRow][otherCol] == SOLUTION_PATH ? '.' : ' ';
    }

    /** '#' is a wall, a space is open, and '.' is the marked path. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("#" + between(0, 0, 0, 0) + "#".repeat(2 * cols - 1) + "\n");
        for (int row = 0; row < rows; row++) {
            StringBuilder below = new StringBuilder("#");
            text.append('#');
            for (int col = 0; col < cols; col++) {
                char cell = between(row, col, row, col);
                char underExit = row == rows - 1 && col == cols - 1 ? cell : '#';
                text.append(cell).append(canTravel(row, col, RIGHT) ? between(row, col, row, col + 1) : '#');
                below.append(canTravel(row, col, DOWN) ? between(row, col, row + 1, col) : underExit).append('#');
            }
            text.append('\n').append(below).append('\n');
        }
        return text.toString();
    }

    /** Writes toString's picture as a PNG file, a pixel for each character. */
    public void exportImage(String fileName) {
        String[] lines = toString().split("\n");
        BufferedImage image = new BufferedImage(lines[0].length(), lines.length, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                char character = lines[y].charAt(x);
                image.setRGB(x, y, character == '#' ? 0x000000 : character == ' ' ? 0xffffff : 0x00ff00);
            }
        }
        try {
            ImageIO.write(image, "png", new File(fileName));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Usage: java Maze.java [ROWS COLS]. Try 380 285, which fills a letter-size page. */
    public static void main(String[] args) {
        Maze maze = args.length == 2 ? new Maze(Integer.parseInt(args[0]), Integer.parseInt(args[1])) : new Maze(10, 20);
        Runnable demo = () -> {
            maze.exportImage("maze.png");
            maze.solveMaze();
            maze.exportImage("maze-solution.png");
            System.out.println((maze.cols < 40 ? maze : "") + "Wrote maze.png and maze-solution.png");
        };
        // A long path means deep recursion, which needs a thread with a large stack.
        new Thread(null, demo, "demo", 128L << 20).start();
    }
}
