package assay;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes calls and values as a student would type them in Java. */
public final class Spelling {
    /** Followed by a function's name, a line break, and its usual spelling with {} for the arguments. */
    static final String FUNCTION = "assay_spell ";
    private static final int LONGEST = 4000;

    private Spelling() {}

    /** An adapter's method showF, if there is one, spells the calls of its method f. */
    static String ofCall(String request, byte[] encoded) throws ReflectiveOperationException {
        String[] parts = request.substring(FUNCTION.length()).split("\n", 2);
        if (parts[0].isEmpty()) return Ending.counterpartOf(parts[1]);
        Method function = Runner.adapterMethod(parts[0]);
        Object[] arguments = Runner.decode(function, encoded);
        try {
            String name = "show" + Character.toUpperCase(parts[0].charAt(0)) + parts[0].substring(1);
            return (String) Runner.adapterMethod(name).invoke(null, arguments);
        } catch (NoSuchMethodException usual) {
            return parts[1].replace("{}", list(List.of(arguments), false));
        }
    }

    /** An expression that makes the value. */
    public static String of(Object value) {
        return of(value, false);
    }

    private static String of(Object value, boolean isInArray) {
        if (value instanceof String) return '"' + escaped((String) value, '"') + '"';
        if (value instanceof Character) return "'" + escaped(value.toString(), '\'') + "'";
        if (value instanceof Long) return value + "L";
        if (value instanceof Float) return value + "f";
        if (value instanceof Enum) return value.getClass().getSimpleName() + "." + value;
        if (value instanceof Number || value instanceof Boolean || value == null) return String.valueOf(value);
        if (value instanceof Optional) return ((Optional<?>) value).map(inner -> "Optional.of(" + of(inner) + ")").orElse("Optional.empty()");
        if (value instanceof Collection) return (value instanceof Set ? "Set.of(" : "List.of(") + list((Collection<?>) value, false) + ")";
        List<Object> parts = new ArrayList<>();
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) parts.addAll(List.of(entry.getKey(), entry.getValue()));
            return "Map.of(" + list(parts, false) + ")";
        }
        String type = value.getClass().getSimpleName();
        if (value.getClass().isArray()) {
            for (int at = 0; at < Math.min(Array.getLength(value), LONGEST); at++) parts.add(Array.get(value, at));
            return (isInArray ? "{" : "new " + type + " {") + list(parts, true) + "}";
        }
        return "new " + type + "(" + list(fieldsOf(value), false) + ")";
    }

    private static List<Object> fieldsOf(Object value) {
        List<Object> fields = new ArrayList<>();
        for (Field field : Wire.fieldsOf(value.getClass())) {
            try {
                fields.add(field.get(value));
            } catch (IllegalAccessException hidden) {
                throw new IllegalStateException(hidden);
            }
        }
        return fields;
    }

    private static String list(Collection<?> values, boolean isInArray) {
        StringBuilder text = new StringBuilder();
        for (Object value : values) {
            if (text.length() > LONGEST) break;
            text.append(text.length() == 0 ? "" : ", ").append(of(value, isInArray));
        }
        return text.toString();
    }

    private static String escaped(String text, char quote) {
        StringBuilder result = new StringBuilder();
        for (char character : text.substring(0, Math.min(text.length(), LONGEST)).toCharArray()) {
            int known = "\n\t\r".indexOf(character);
            if (known >= 0) result.append('\\').append("ntr".charAt(known));
            else if (character == quote || character == '\\') result.append('\\').append(character);
            else if (character < ' ') result.append(String.format("\\%03o", (int) character));
            else result.append(character);
        }
        return result.toString();
    }
}
