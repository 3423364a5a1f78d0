package assay;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedList;
import java.util.Map;
import java.util.Set;

/** Charges for the work hidden in library calls. Instrumented student code calls the public members. */
public final class LibraryWork {
    /** What a library method's work is proportional to. */
    enum Kind {
        /** The range given by its last argument, as in arraycopy. */
        LAST_ARGUMENT,
        /** Its arguments that are arrays, collections or text, or a range of an array. */
        ARGUMENTS,
        /** The object that it is called on, and its arguments. */
        EVERYTHING,
        /** The object that it is called on, unless that finds things by hash or order. */
        SEARCH,
        /** The elements after an index of a list, which it moves. */
        SHIFT,
        /** The way to an index, in a linked list. */
        WALK,
        /** The numbers from its first argument to its second. */
        RANGE,
        /** A look at the call stack, which takes as long as hundreds of steps. */
        STACK
    }

    private static final Kind[] KINDS = Kind.values();
    private static final int STEPS_OF_STACK = 500;
    private static final Set<String> SCANNING = Set.of(
            "clone", "toArray", "stream", "parallelStream", "sort", "removeAll", "retainAll", "containsValue",
            "reverse", "chars", "replace", "replaceAll", "split");
    private static final Set<String> READING = Set.of("addAll", "putAll", "containsAll", "copyOf", "join");
    private static final Set<String> SEARCHING = Set.of("contains", "indexOf", "lastIndexOf");

    private LibraryWork() {}

    /** Null for a method whose work does not depend on size, or is told by its result. */
    static Kind kindOf(String owner, String name, String descriptor) {
        boolean collection = owner.startsWith("java/util/");
        if (owner.equals("java/lang/System")) return name.equals("arraycopy") ? Kind.LAST_ARGUMENT : null;
        if (owner.equals("java/lang/StackWalker")) return name.equals("walk") ? Kind.STACK : null;
        if (owner.equals("java/util/Arrays") || owner.equals("java/util/Collections")) {
            boolean cheap = name.matches("binarySearch|swap|asList|copyOf.*|unmodifiable.*|synchronized.*|empty.*|singleton.*");
            return cheap ? null : Kind.ARGUMENTS;
        }
        if (owner.startsWith("java/util/stream/")) return name.startsWith("range") ? Kind.RANGE : name.equals("of") ? Kind.ARGUMENTS : null;
        if (owner.startsWith("[")) return null;
        if (SCANNING.contains(name)) return Kind.EVERYTHING;
        if (READING.contains(name) || (collection && name.equals("<init>") && descriptor.contains("Ljava/util/"))) return Kind.ARGUMENTS;
        if (SEARCHING.contains(name) || (collection && name.equals("remove") && descriptor.equals("(Ljava/lang/Object;)Z"))) return Kind.SEARCH;
        if (!collection || !descriptor.startsWith("(I") || !(owner.endsWith("List") || owner.endsWith("Vector"))) return null;
        if (name.equals("add") || name.equals("remove")) return Kind.SHIFT;
        return (name.equals("get") || name.equals("set")) && !owner.endsWith("ArrayList") ? Kind.WALK : null;
    }

    private static int elementSize(Class<?> type) {
        if (type == long.class || type == double.class) return 8;
        if (type == boolean.class || type == byte.class) return 1;
        return type == char.class || type == short.class ? 2 : 4;
    }

    private static long sizeOf(Object value) {
        if (value == null) return 0;
        if (value.getClass().isArray()) return Array.getLength(value);
        // A class of the student's own is counted by its own code.
        if (value.getClass().getClassLoader() != null) return 0;
        if (value instanceof Collection) return ((Collection<?>) value).size();
        if (value instanceof Map) return ((Map<?, ?>) value).size();
        return value instanceof CharSequence ? ((CharSequence) value).length() : 0;
    }

    private static long deepSizeOf(Object value, int levels) {
        long size = sizeOf(value);
        if (levels > 0 && value instanceof Object[] && value.getClass().getComponentType().isArray()) {
            for (Object row : (Object[]) value) size += deepSizeOf(row, levels - 1);
        }
        return size;
    }

    public static void beforeWalk(Object list, int index) {
        if (list instanceof LinkedList) Meter.charge(Math.max(0, Math.min(index, sizeOf(list) - index)), 0);
    }

    /** {@code values} holds the object called on (or null), then the arguments. */
    public static void before(int kind, Object[] values) {
        Object target = values[0];
        long work = 0;
        switch (KINDS[kind]) {
            case LAST_ARGUMENT:
                long length = Math.min((Integer) values[values.length - 1], sizeOf(values[1]));
                if (length > 0) Meter.charge(0, length * elementSize(values[1].getClass().getComponentType()));
                return;
            case STACK:
                Meter.charge(STEPS_OF_STACK, 0);
                return;
            case EVERYTHING:
            case ARGUMENTS:
                work = KINDS[kind] == Kind.EVERYTHING ? sizeOf(target) : 0;
                for (int at = 1; at < values.length; at++) work += sizeOf(values[at]);
                if (values.length > 3 && values[2] instanceof Integer && values[3] instanceof Integer) {
                    work = Math.min(work, (long) (Integer) values[3] - (Integer) values[2]);
                }
                break;
            case SEARCH:
                work = target instanceof Set ? 0 : sizeOf(target);
                break;
            case SHIFT:
                long after = sizeOf(target) - (Integer) values[1];
                work = target instanceof LinkedList ? Math.min(after, (Integer) values[1]) : after;
                break;
            default:
                work = ((Number) values[2]).longValue() - ((Number) values[1]).longValue();
        }
        // As bytes, so that a report can tell this work from the student's own loops.
        Meter.charge(0, 4 * Math.max(0, Math.min(work, Integer.MAX_VALUE)));
    }

    /** Charges for a new array or string, which someone had to fill. */
    public static void made(Object value) {
        boolean array = value != null && value.getClass().isArray();
        Meter.allocate(sizeOf(value) * (array ? elementSize(value.getClass().getComponentType()) : 1));
    }

    /** Likewise for {@code new long[n][n]}. */
    public static void madeNested(Object value) {
        Class<?> element = value.getClass();
        int levels = -1;
        for (; element.isArray(); levels++) element = element.getComponentType();
        Meter.allocate(deepSizeOf(value, levels) * elementSize(element));
    }
}
