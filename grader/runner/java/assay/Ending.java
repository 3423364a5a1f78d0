package assay;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;

/** How a call ended and where, in the protocol's terms. */
final class Ending {
    private static final Map<String, List<Class<?>>> COUNTERPARTS = new TreeMap<>(Map.of(
            "std::exception", List.of(Throwable.class),
            "std::runtime_error", List.of(RuntimeException.class),
            "std::invalid_argument", List.of(IllegalArgumentException.class),
            "std::out_of_range", List.of(IndexOutOfBoundsException.class, NoSuchElementException.class),
            "std::logic_error", List.of(IllegalArgumentException.class, IllegalStateException.class,
                    IndexOutOfBoundsException.class, NoSuchElementException.class)));

    int kind = Stop.RETURNED;
    String detail = "";
    String file = "";
    int line;

    /** {@code thrown} is what came out of the adapter, or null. */
    Ending(Throwable thrown) {
        if (thrown == null) return;
        Throwable cause = Student.unwrap(thrown);
        Opening.caught(cause);
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (line > 0 || frame.getLineNumber() <= 0 || !Student.program.holds(frame.getClassName())) continue;
            if (SuiteClasses.FILES.containsKey(frame.getClassName())) continue;
            file = String.valueOf(frame.getFileName());
            line = frame.getLineNumber();
        }
        // One wrapper comes from calling the adapter, and a second from the adapter calling the student.
        boolean fromStudent = thrown instanceof InvocationTargetException && thrown.getCause() != cause;
        if (cause instanceof Stop) {
            kind = ((Stop) cause).ending;
            detail = cause.getMessage();
        } else if (cause instanceof StackOverflowError) {
            kind = Stop.STACK_OVERFLOW;
        } else if (cause instanceof OutOfMemoryError) {
            kind = Stop.OUT_OF_MEMORY;
        } else if (fromStudent || line > 0) {
            kind = Stop.EXCEPTION;
            detail = cause.getClass().getName() + "\n" + basesOf(cause) + "\n" + messageOf(cause);
        } else {
            kind = Stop.RUNNER_FAULT;
            detail = "in the Java adapter: " + cause;
        }
    }

    /** What a Java student is to throw where a check names this type. */
    static String counterpartOf(String name) {
        if (!COUNTERPARTS.containsKey(name)) return name;
        return String.join(" or ", COUNTERPARTS.get(name).stream().map(Class::getSimpleName).toArray(String[]::new));
    }

    /** With the names that a check written for C++ expects. */
    private static String basesOf(Throwable error) {
        StringBuilder bases = new StringBuilder();
        COUNTERPARTS.forEach((name, types) -> {
            if (types.stream().anyMatch(type -> type.isInstance(error))) bases.append(' ').append(name);
        });
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) bases.append(' ').append(type.getSimpleName());
        return bases.toString();
    }

    private static String messageOf(Throwable error) {
        try {
            String message = error.getMessage();
            return message == null ? "" : message.substring(0, Math.min(message.length(), 300));
        } catch (RuntimeException | Error overridden) {
            return "";
        }
    }
}
