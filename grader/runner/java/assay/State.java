package assay;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hashes all that objects hold, private fields included, to tell whether something has changed them. */
final class State {
    /** The library's classes whose text is their state. */
    private static final Pattern SHOWN_WHOLE = Pattern.compile("java\\.(lang\\.StringBu.*|time\\..*|util\\.(BitSet|concurrent\\.atomic\\..*))");
    private static final int MOST_VISITED = 3000;
    private static final int MOST_ELEMENTS = 300;

    private final Map<Class<?>, List<Field>> fields = new HashMap<>();
    private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

    long of(Object value) throws IllegalAccessException {
        visited.clear();
        return stateOf(value);
    }

    private long stateOf(Object value) throws IllegalAccessException {
        if (value == null) return 0;
        if (value instanceof Number || value instanceof String || value instanceof Character || value instanceof Boolean) return value.hashCode() + 1L;
        if (visited.size() > MOST_VISITED || !visited.add(value)) return 2;
        long hash = value instanceof Enum ? ((Enum<?>) value).ordinal() + 3 : 3;
        for (Field field : fieldsOf(value.getClass())) hash = 1_000_003 * hash + stateOf(field.get(value));
        if (value.getClass().isArray()) {
            for (int at = 0; at < Math.min(Array.getLength(value), MOST_ELEMENTS); at++) hash = 1_000_003 * hash + stateOf(Array.get(value, at));
        } else if (value.getClass().getClassLoader() instanceof Program && !fieldsOf(value.getClass()).isEmpty()) {
            return hash;
        } else if (value instanceof Collection) {
            for (Object element : (Collection<?>) value) hash = 1_000_003 * hash + stateOf(element);
        } else if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) hash = 1_000_003 * hash + 31 * stateOf(entry.getKey()) + stateOf(entry.getValue());
        } else if (!(value instanceof Enum) && SHOWN_WHOLE.matcher(value.getClass().getName()).matches()) {
            return value.toString().hashCode();
        }
        return hash;
    }

    private List<Field> fieldsOf(Class<?> type) {
        return fields.computeIfAbsent(type, any -> {
            List<Field> own = new ArrayList<>();
            for (Class<?> owner = type; owner != null && owner.getClassLoader() instanceof Program; owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) && !field.getName().startsWith("assay$") && field.trySetAccessible()) own.add(field);
                }
            }
            return own;
        });
    }
}
