package assay;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The standard streams of one call: nothing to read, and output kept up to a limit. */
final class Console {
    // The bits of Event in sdk/assay/protocol.hpp.
    static final int READ_INPUT = 1;
    private static final int CLOSED_OUTPUT = 2;
    private static final int PAUSED = 4;
    private static final int FLOODED_OUTPUT = 8;
    private static final int WHILE_LOADING = 16;
    static final int WORE_OUT_RUNNER = 32;
    private static final int REACHED_END_OF_INPUT = 64;
    static final int REACHED_GRADER = 256;
    static final int REFUSED_PATH = 512;
    static final int REFUSED_SIZE = 1024;
    static final int REFUSED_ATTRIBUTES = 2048;
    static final int REFUSED_NETWORK = 8192;
    static final int REFUSED_OTHER = 32768;
    private static final int KEPT = 64 << 10;

    final Capture output = new Capture();
    final Capture errors = new Capture();
    private final long limit;
    private int events;

    final class Capture extends OutputStream {
        final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        private long written;

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) {
            kept.write(bytes, from, Math.min(count, KEPT - kept.size()));
            written += count;
            if (written >= limit) events |= FLOODED_OUTPUT;
        }

        @Override
        public void close() {
            events |= CLOSED_OUTPUT;
        }
    }

    /** Past the limit, printing costs next to nothing, so an endless loop of it meets the step budget soon. */
    private final class Printer extends PrintStream {
        Printer(Capture capture) {
            super(capture, false, StandardCharsets.UTF_8);
        }

        private boolean open() {
            return (events & FLOODED_OUTPUT) == 0;
        }

        @Override
        public void print(String text) {
            if (open()) super.print(text);
        }

        @Override
        public void println(String text) {
            if (open()) super.println(text);
        }

        @Override
        public PrintStream printf(String format, Object... values) {
            return open() ? super.printf(format, values) : this;
        }
    }

    Console(long limit) {
        this.limit = limit;
    }

    /** Made once per program, since a student's static field may hold on to a stream. */
    void install() {
        System.setOut(new Printer(output));
        System.setErr(new Printer(errors));
        System.setIn(new InputStream() {
            @Override
            public int read() {
                events |= READ_INPUT;
                return -1;
            }
        });
    }

    void clear() {
        events = 0;
        for (Capture capture : new Capture[] {output, errors}) {
            capture.kept.reset();
            capture.written = 0;
        }
    }

    boolean isIntact() {
        return (events & CLOSED_OUTPUT) == 0 && System.out instanceof Printer && System.err instanceof Printer;
    }

    int events() {
        // A whole program's output has a limit of its own.
        if (ProgramRun.current != null) events = ProgramRun.current.reachedEnd ? REACHED_END_OF_INPUT : 0;
        return events | (Substitutes.paused ? PAUSED : 0) | (Student.loading ? WHILE_LOADING : 0);
    }
}
