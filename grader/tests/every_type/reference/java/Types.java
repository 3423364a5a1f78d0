import java.util.Arrays;

public class Types {
    public static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow(IllegalArgumentException::new);
    }

    public static void sortInPlace(int[] values) {
        Arrays.sort(values);
    }

    public static void greet(String name) {
        System.out.println("Hello, " + name);
    }
}
