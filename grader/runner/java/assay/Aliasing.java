package assay;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells a copy from the original, by overwriting one and looking at the other. */
final class Aliasing {
    static final int DEEPEST = 2;

    private final List<Runnable> repairs = new ArrayList<>();

    /** Empties a collection or changes an array's first element, down to that depth. */
    @SuppressWarnings("unchecked")
    void overwrite(Object value, int depth) {
        boolean isArray = value != null && value.getClass().isArray();
        if (depth == 0 || !(isArray || value instanceof Collection || value instanceof Map)) return;
        List<Object> elements = new ArrayList<>();
        Description.elementsOf(value instanceof Map ? ((Map<?, ?>) value).values() : value).forEachRemaining(elements::add);
        // A recursion's base case often hands back what it was given.
        if (elements.size() < 2) return;
        for (Object element : elements) overwrite(element, depth - 1);
        Object first = elements.get(0);
        if (isArray) {
            change(() -> Array.set(value, 0, value instanceof Object[] ? null : otherThan(first)), () -> Array.set(value, 0, first));
        } else if (value instanceof Map) {
            Map<Object, Object> map = (Map<Object, Object>) value;
            Map<Object, Object> kept = new LinkedHashMap<>(map);
            change(map::clear, () -> map.putAll(kept));
        } else if (!change(((Collection<?>) value)::clear, () -> ((Collection<Object>) value).addAll(elements)) && value instanceof List) {
            // One from Arrays.asList keeps its size, but writes through to the array.
            List<Object> list = (List<Object>) value;
            change(() -> list.set(0, null), () -> list.set(0, first));
        }
    }

    private boolean change(Runnable change, Runnable repair) {
        return isAllowed(change) && repairs.add(repair);
    }

    /** Makes the change; false if the collection is unmodifiable. Sharing such a one is as safe as copying it. */
    private static boolean isAllowed(Runnable change) {
        try {
            change.run();
            return true;
        } catch (UnsupportedOperationException unmodifiable) {
            return false;
        }
    }

    /** Undoes the overwriting, so that the object's other members can still be seen to work. */
    void repair() {
        for (int at = repairs.size() - 1; at >= 0; at--) isAllowed(repairs.get(at));
    }

    /** Array.set widens a byte to any number. */
    private static Object otherThan(Object primitive) {
        if (primitive instanceof Boolean) return !(Boolean) primitive;
        if (primitive instanceof Character) return (char) ((Character) primitive ^ 1);
        return (byte) (((Number) primitive).doubleValue() == 0 ? 1 : 0);
    }

    /** Whether the object changes with the arguments that it was given. */
    static boolean keepsAny(Object object, List<Object> arguments, int depth) throws IllegalAccessException {
        State state = new State();
        long before = state.of(object);
        Aliasing aliasing = new Aliasing();
        for (Object argument : arguments) {
            if (argument != null && !Student.program.holds(argument.getClass().getName())) aliasing.overwrite(argument, depth);
        }
        boolean isKept = state.of(object) != before;
        aliasing.repair();
        return isKept;
    }
}
