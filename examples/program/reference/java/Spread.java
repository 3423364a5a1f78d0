import java.util.Scanner;

public class Spread {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt();

        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int index = 0; index < count; index++) {
            int value = input.nextInt();
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        System.out.println("min: " + min);
        System.out.println("max: " + max);
        System.out.println("spread: " + (max - min));
    }
}
