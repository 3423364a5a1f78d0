package assay;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** One run of the student's main, with standard streams of its own. See programFunction in sdk/assay/protocol.hpp. */
final class ProgramRun {
    static final String FUNCTION = "assay_program";
    private static final int ERRORS_LIMIT = 512 << 10;
    private static final int WAIT_LIMIT = 4096;

    /** Null during any other call. */
    static ProgramRun current;

    final Source input;
    final Sink output;
    private final Sink errors;
    private final String[] arguments;
    boolean reachedEnd;
    /** For each wait for input: the bytes printed before it, and those read after it. */
    final List<int[]> waits = new ArrayList<>();

    /** Keeps what is printed up to a limit, and passes it on to the stream that it replaces. */
    final class Sink extends OutputStream {
        private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        private final OutputStream echo;
        private final long limit;

        Sink(OutputStream echo, long limit) {
            this.echo = echo;
            this.limit = limit;
        }

        @Override
        public void write(int value) throws java.io.IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws java.io.IOException {
            echo.write(bytes, from, count);
            kept.write(bytes, from, (int) Math.min(count, limit - kept.size()));
            if (this == output && kept.size() >= limit) Meter.halt(Stop.HUGE_VALUE, "");
        }
    }

    ProgramRun(byte[] encoded, OutputStream outputEcho, OutputStream errorsEcho) {
        Wire.Reader reader = new Wire.Reader(encoded);
        output = new Sink(outputEcho, reader.integer());
        boolean isTyped = reader.integer() != 0;
        errors = new Sink(errorsEcho, ERRORS_LIMIT);
        arguments = new String[(int) reader.integer()];
        for (int at = 0; at < arguments.length; at++) arguments[at] = reader.text();
        input = new Source(reader.bytes(), isTyped);
    }

    /** Standard input. As typed, it gives a word at a time, and notes when the program waits. */
    final class Source extends ByteArrayInputStream {
        private final boolean isTyped;

        Source(byte[] bytes, boolean isTyped) {
            super(bytes);
            this.isTyped = isTyped;
        }

        @Override
        public synchronized int read() {
            reachedEnd |= pos == count;
            return noted(super.read());
        }

        @Override
        public synchronized int read(byte[] bytes, int from, int most) {
            reachedEnd |= pos == count;
            return noted(super.read(bytes, from, isTyped ? Math.min(most, lengthOfWord()) : most));
        }

        synchronized int readLine(byte[] bytes, int from, int most) {
            int end = pos;
            while (end < count && end - pos < most && buf[end] != '\n') end++;
            return read(bytes, from, Math.min(most, end - pos + 1));
        }

        /** A reader goes on for as long as more is said to be there. */
        @Override
        public synchronized int available() {
            return isTyped ? 0 : super.available();
        }

        private int lengthOfWord() {
            int end = pos;
            while (end < count && buf[end] == ' ') end++;
            while (end < count && buf[end] != ' ' && buf[end] != '\n') end++;
            return end - pos + 1;
        }

        private int noted(int result) {
            int[] last = waits.isEmpty() ? null : waits.get(waits.size() - 1);
            if (last != null && last[0] == output.kept.size()) last[1] = pos;
            else if (isTyped && waits.size() < WAIT_LIMIT) waits.add(new int[] {output.kept.size(), pos});
            return result;
        }
    }

    /** A reader that gets only a line at a time, as from a keyboard, leaves the rest for another. */
    InputStream byLines() {
        return new InputStream() {
            @Override
            public int read() {
                return input.read();
            }

            @Override
            public int read(byte[] bytes, int from, int most) {
                return input.readLine(bytes, from, most);
            }
        };
    }

    /** Returns the encoded output, errors and exit status. What main throws comes out as from an adapter. */
    byte[] run() throws ReflectiveOperationException {
        current = this;
        System.setIn(input);
        System.setOut(new PrintStream(output, false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(errors, false, StandardCharsets.UTF_8));
        Method main = Student.program.findMain(System.getProperty("assay.main", ""));
        if (main == null) throw Meter.halt(Stop.MISMATCHED, "no class has public static void main(String[] args)");
        try {
            main.setAccessible(true);
            Object target = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                target = constructor.newInstance();
            }
            main.invoke(target, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
            Threads.awaitAll();
        } catch (NoSuchMethodException | InstantiationException unmade) {
            throw Meter.halt(Stop.MISMATCHED, "main must be static, or its class needs a constructor that takes nothing");
        } catch (InvocationTargetException | ExceptionInInitializerError | Stop thrown) {
            if (!hasExited()) throw new InvocationTargetException(thrown);
        }
        Student.freezeCounts();
        long status = 0;
        if (hasExited()) {
            status = Integer.parseInt(Meter.stop.getMessage()) & 0xff;
            Meter.stop = null;
        }
        Wire.Writer value = new Wire.Writer();
        value.bytes(output.kept.toByteArray());
        value.bytes(errors.kept.toByteArray());
        value.integer(status);
        return value.toByteArray();
    }

    private static boolean hasExited() {
        return Meter.stop != null && Meter.stop.ending == Stop.EXITED;
    }
}
