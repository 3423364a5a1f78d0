import java.util.ArrayDeque;
import java.util.Deque;

public class Calculator {
    /** Whether each of the brackets (), [] and {} is closed, and in the right order. */
    public static boolean isBalanced(String text) {
        Deque<Character> wanted = new ArrayDeque<>();
        for (char next : text.toCharArray()) {
            int kind = "([{".indexOf(next);
            if (kind >= 0) wanted.push(")]}".charAt(kind));
            if (")]}".indexOf(next) < 0) continue;
            if (wanted.isEmpty() || wanted.pop() != next) return false;
        }
        return wanted.isEmpty();
    }

    /** The value of an expression such as "1 2 + 3 *", which has only whole numbers and these: + - * */
    public static int postfix(String expression) {
        Deque<Integer> values = new ArrayDeque<>();
        for (String token : expression.split(" ")) {
            switch (token) {
                case "+" -> values.push(values.pop() + values.pop());
                case "*" -> values.push(values.pop() * values.pop());
                case "-" -> values.push(-values.pop() + values.pop());
                default -> values.push(Integer.parseInt(token));
            }
        }
        assert values.size() == 1;
        return values.pop();
    }

    public static boolean isLeapYear(int year) {
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    }

    /** @param n the place in 0, 1, 1, 2, 3, where n >= 0 */
    public static long fibonacci(int n) {
        long now = 0;
        long next = 1;
        for (int done = 0; done < n; done++) {
            next += now;
            now = next - now;
        }
        return now;
    }
}
