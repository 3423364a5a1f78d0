import java.util.Arrays;
import java.util.Comparator;

public class Numbers {
    public static <T> void sort(T[] values, Comparator<? super T> order) {
        for (int next = 1; next < values.length; next++) {
            T value = values[next];
            int at = next;
            while (at > 0 && order.compare(values[at - 1], value) > 0) {
                values[at] = values[at - 1];
                at--;
            }
            values[at] = value;
        }
    }

    public static double median(int[] values) {
        assert values.length > 0;
        Arrays.sort(values);
        int middle = values.length / 2;
        return values.length % 2 == 1 ? values[middle] : (values[middle - 1] + values[middle]) / 2.0;
    }

    /** The greatest sum of neighbouring values; 0 for none. */
    public static int bestRun(int[] values) {
        int best = 0;
        int here = 0;
        for (int value : values) {
            here = Math.max(0, here + value);
            best = Math.max(best, here);
        }
        return best;
    }

    /** A quarter turn, clockwise. */
    public static int[][] turned(int[][] grid) {
        int[][] result = new int[grid[0].length][grid.length];
        for (int row = 0; row < grid.length; row++) {
            for (int column = 0; column < grid[row].length; column++) {
                result[column][grid.length - 1 - row] = grid[row][column];
            }
        }
        return result;
    }
}
