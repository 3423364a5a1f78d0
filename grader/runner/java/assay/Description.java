package assay;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.BaseStream;

/** A result as text, without what right answers may differ in: a collection's class, a set's order, and private fields. */
final class Description {
    /** Encloses a floating-point number, which is compared with a tolerance. See harness/like_reference/recording.cpp. */
    static final String INEXACT = "\1";
    /** More than a result of the reference's may have. */
    private static final int MOST_VALUES = 5000;
    private static final int DEEPEST = 60;

    private final List<Signature> accessors;
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private int values;

    Description(List<Signature> accessors) {
        this.accessors = accessors;
    }

    /** Whether they differ by no more than rounding does. It is stricter than what students are held to. */
    static boolean areAlike(String one, String other) {
        String[] left = one.split(INEXACT, -1);
        String[] right = other.split(INEXACT, -1);
        boolean isAlike = left.length == right.length;
        for (int at = 0; isAlike && at < left.length; at++) {
            if (left[at].equals(right[at])) continue;
            double wanted = at % 2 == 0 ? Double.NaN : Double.parseDouble(left[at]);
            isAlike = at % 2 == 1 && Math.abs(wanted - Double.parseDouble(right[at])) <= 1e-7 * Math.max(1, Math.abs(wanted));
        }
        return isAlike;
    }

    /** The lowest bit of {@code ordered} is for this value, and the next for those inside it. */
    String of(Object value, long ordered) throws ReflectiveOperationException {
        if (++values > MOST_VALUES) return "...";
        if (value instanceof Double) return INEXACT + value + INEXACT;
        if (value instanceof Float) return INEXACT + value + "f" + INEXACT;
        if (value instanceof BigDecimal) return ((BigDecimal) value).stripTrailingZeros().toPlainString();
        if (value instanceof Enum) return ((Enum<?>) value).name();
        if (value instanceof Character) return Spelling.of(value);
        if (value instanceof CharSequence) return Spelling.of(value.toString());
        if (value == null || value instanceof Boolean || value.getClass().getName().startsWith("java.time.")
                || (value instanceof Number && value.getClass().getClassLoader() == null)) {
            return String.valueOf(value);
        }
        if (open.size() == DEEPEST || !open.add(value)) return "...";
        String text = ofObject(value, ordered);
        open.remove(value);
        return text;
    }

    private String ofObject(Object value, long ordered) throws ReflectiveOperationException {
        List<String> parts = new ArrayList<>();
        for (Signature accessor : accessors) {
            if (Lookup.type(accessor.owner).isInstance(value)) parts.add(accessor.name + "=" + of(Operation.use(accessor, value), accessor.ordered));
        }
        if (!parts.isEmpty()) return "(" + String.join(", ", parts) + ")";
        if (value instanceof Map.Entry) return of(((Map.Entry<?, ?>) value).getKey(), ordered) + "=" + of(((Map.Entry<?, ?>) value).getValue(), ordered);
        if (value instanceof Optional) return ((Optional<?>) value).isEmpty() ? "Optional[]" : "Optional[" + of(((Optional<?>) value).get(), ordered) + "]";
        if (value instanceof OptionalInt) return "Optional" + of(((OptionalInt) value).stream(), ordered);
        if (value instanceof OptionalLong) return "Optional" + of(((OptionalLong) value).stream(), ordered);
        if (value instanceof OptionalDouble) return "Optional" + of(((OptionalDouble) value).stream(), ordered);
        Iterator<?> elements = elementsOf(value);
        if (elements == null) return Operation.AN_OBJECT;
        while (values <= MOST_VALUES && elements.hasNext()) parts.add(of(elements.next(), ordered >> 1));
        if ((ordered & 1) == 0) parts.sort(Comparator.comparing(Description::rounded));
        return value instanceof Map ? "{" + String.join(", ", parts) + "}" : "[" + String.join(", ", parts) + "]";
    }

    /** Null if the value is no map, iterable, stream, iterator or array. */
    static Iterator<?> elementsOf(Object value) {
        if (value instanceof Map) return ((Map<?, ?>) value).entrySet().iterator();
        if (value instanceof Iterable) return ((Iterable<?>) value).iterator();
        if (value instanceof BaseStream) return ((BaseStream<?, ?>) value).iterator();
        if (value instanceof Iterator) return (Iterator<?>) value;
        if (!value.getClass().isArray()) return null;
        List<Object> elements = new ArrayList<>();
        for (int at = 0; at < Math.min(Array.getLength(value), MOST_VALUES); at++) elements.add(Array.get(value, at));
        return elements.iterator();
    }

    /** So that rounding does not change where an element sorts. */
    private static String rounded(String text) {
        if (!text.contains(INEXACT)) return text;
        String[] parts = text.split(INEXACT, -1);
        for (int at = 1; at < parts.length; at += 2) parts[at] = String.valueOf(Math.round(Double.parseDouble(parts[at]) * 3001));
        return String.join("", parts);
    }
}
