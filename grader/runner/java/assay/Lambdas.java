package assay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The functions that can be passed as arguments. Each is known by its type, a colon and its source. */
final class Lambdas {
    private static final Map<String, Object> ALL = new TreeMap<>();

    static {
        ALL.put("Comparator<Integer>:Comparator.naturalOrder()", Comparator.<Integer>naturalOrder());
        ALL.put("Comparator<Integer>:Comparator.reverseOrder()", Comparator.<Integer>reverseOrder());
        ALL.put("Comparator<String>:Comparator.naturalOrder()", Comparator.<String>naturalOrder());
        ALL.put("Comparator<String>:Comparator.reverseOrder()", Comparator.<String>reverseOrder());
        ALL.put("Coarse<Integer>:Comparator.comparingInt(n -> n / 2)", Comparator.<Integer>comparingInt(n -> n / 2));
        ALL.put("Coarse<Integer>:Comparator.comparingInt(n -> n % 3)", Comparator.<Integer>comparingInt(n -> n % 3));
        ALL.put("Coarse<String>:Comparator.comparingInt(String::length)", Comparator.comparingInt(String::length));
        ALL.put("Predicate<Integer>:n -> n % 2 == 0", (Predicate<Integer>) n -> n % 2 == 0);
        ALL.put("Predicate<Integer>:n -> n > 2", (Predicate<Integer>) n -> n > 2);
        ALL.put("Predicate<String>:s -> s.length() > 1", (Predicate<String>) s -> s.length() > 1);
        ALL.put("Predicate<String>:s -> s.contains(\"a\")", (Predicate<String>) s -> s.contains("a"));
        ALL.put("Function<Integer>:n -> n + 1", (UnaryOperator<Integer>) n -> n + 1);
        ALL.put("Function<Integer>:n -> n / 2", (UnaryOperator<Integer>) n -> n / 2);
        ALL.put("Function<String>:s -> s + \"!\"", (UnaryOperator<String>) s -> s + "!");
        ALL.put("Function<String>:s -> s.replace(\"a\", \"\")", (UnaryOperator<String>) s -> s.replace("a", ""));
        ALL.put("BiFunction<Integer>:(a, b) -> a + b", (BinaryOperator<Integer>) (a, b) -> a + b);
        ALL.put("BiFunction<String>:(a, b) -> a + b", (BinaryOperator<String>) (a, b) -> a + b);
        ALL.put("IntPredicate<>:n -> n % 2 == 0", (IntPredicate) n -> n % 2 == 0);
        ALL.put("IntUnaryOperator<>:n -> n + 1", (IntUnaryOperator) n -> n + 1);
        ALL.put("IntBinaryOperator<>:(a, b) -> a + b", (IntBinaryOperator) (a, b) -> a + b);
    }

    private Lambdas() {}

    /** Those of an interface whose type arguments are all {@code operand}, such as "Integer". */
    static List<String> of(Class<?> type, String operand) {
        String name = type == UnaryOperator.class ? "Function" : type == BinaryOperator.class ? "BiFunction" : type.getSimpleName();
        return startingWith(name + "<" + operand + ">:");
    }

    /** For a comparator, those of its type under which unequal values tie. Any other has none. */
    static List<String> coarserThan(String key) {
        return key.startsWith("Comparator<") ? startingWith("Coarse" + key.substring(key.indexOf('<'), key.indexOf(':'))) : List.of();
    }

    private static List<String> startingWith(String prefix) {
        List<String> found = new ArrayList<>(ALL.keySet());
        found.removeIf(key -> !key.startsWith(prefix));
        return found;
    }

    static Object make(String key) {
        return ALL.get(key);
    }

    static String sourceOf(String key) {
        return key.substring(key.indexOf(':') + 1);
    }
}
