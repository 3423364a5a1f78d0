package assay;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/**
 * What instrumented code gets for {@code new FileOutputStream(FileDescriptor.out)} and its like, as
 * the real descriptors are the line to the checker.
 */
public final class StandardStreams {
    private StandardStreams() {}

    private static InputStream input() {
        return ProgramRun.current != null ? ProgramRun.current.input : System.in;
    }

    private static OutputStream output() {
        return ProgramRun.current != null ? ProgramRun.current.output : System.out;
    }

    /** For the stream that a Scanner or a reader is made of. */
    public static InputStream keyboard(InputStream stream) {
        return ProgramRun.current != null && stream == ProgramRun.current.input ? ProgramRun.current.byLines() : stream;
    }

    /** Stands for a FileInputStream. */
    public static final class InputBytes extends FileInputStream {
        private final InputStream source = input();

        public InputBytes(FileDescriptor unused) {
            super(new FileDescriptor());
        }

        @Override
        public int read() throws IOException {
            return source.read();
        }

        @Override
        public int read(byte[] bytes) throws IOException {
            return source.read(bytes);
        }

        @Override
        public int read(byte[] bytes, int from, int most) throws IOException {
            return source.read(bytes, from, most);
        }

        @Override
        public byte[] readAllBytes() throws IOException {
            return source.readAllBytes();
        }

        @Override
        public int available() throws IOException {
            return source.available();
        }
    }

    /** Stands for a FileOutputStream. */
    public static final class OutputBytes extends FileOutputStream {
        private final OutputStream target = output();

        public OutputBytes(FileDescriptor unused) {
            super(new FileDescriptor());
        }

        @Override
        public void write(int value) throws IOException {
            target.write(value);
        }

        @Override
        public void write(byte[] bytes) throws IOException {
            target.write(bytes);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            target.write(bytes, from, count);
        }
    }

    /** Stands for a FileReader. */
    public static final class InputText extends FileReader {
        private final Reader source = new InputStreamReader(input(), StandardCharsets.UTF_8);

        public InputText(FileDescriptor unused) {
            super(new FileDescriptor());
        }

        @Override
        public int read() throws IOException {
            return source.read();
        }

        @Override
        public int read(char[] text, int from, int most) throws IOException {
            return source.read(text, from, most);
        }

        @Override
        public int read(java.nio.CharBuffer text) throws IOException {
            return source.read(text);
        }

        @Override
        public boolean ready() throws IOException {
            return source.ready();
        }
    }

    /** Stands for a FileWriter. */
    public static final class OutputText extends FileWriter {
        private final Writer target = new OutputStreamWriter(output(), StandardCharsets.UTF_8);

        public OutputText(FileDescriptor unused) {
            super(new FileDescriptor());
        }

        @Override
        public void write(int character) throws IOException {
            target.write(character);
        }

        @Override
        public void write(char[] text, int from, int count) throws IOException {
            target.write(text, from, count);
        }

        @Override
        public void write(String text, int from, int count) throws IOException {
            target.write(text, from, count);
        }

        @Override
        public Writer append(CharSequence text) throws IOException {
            target.append(text);
            return this;
        }

        @Override
        public void flush() throws IOException {
            target.flush();
        }

        @Override
        public void close() throws IOException {
            target.flush();
        }
    }
}
