package assay;

import java.lang.reflect.InvocationTargetException;

/** How a call ended and where, in the protocol's terms. */
final class Ending {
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

    /** With the names that a check written for C++ expects. */
    private static String basesOf(Throwable error) {
        StringBuilder bases = new StringBuilder("std::exception");
        if (error instanceof IndexOutOfBoundsException || error instanceof java.util.NoSuchElementException) {
            bases.append(" std::out_of_range std::logic_error");
        }
        if (error instanceof IllegalArgumentException) bases.append(" std::invalid_argument std::logic_error");
        if (error instanceof IllegalStateException) bases.append(" std::logic_error");
        if (error instanceof RuntimeException) bases.append(" std::runtime_error");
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
