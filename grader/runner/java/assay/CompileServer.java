package assay;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;

/** Runs javac again and again in one JVM. A request is its arguments, a line each. A refusal comes with the errors. */
public final class CompileServer {
    private static final int ERRORS_IN_THE_SOURCE = 1;

    private CompileServer() {}

    public static void main(String[] arguments) throws IOException {
        Line line = new Line();
        for (byte[] request; (request = line.receive()) != null; ) {
            String[] words = new String(request, StandardCharsets.UTF_8).split("\n");
            StringWriter errors = new StringWriter();
            int status = com.sun.tools.javac.Main.compile(words, new PrintWriter(errors, true));
            // Anything worse, such as running out of stack, may have left the compiler unsound.
            if (status > ERRORS_IN_THE_SOURCE) return;
            line.send((status == 0 ? "compiled" : "refused\n" + errors).getBytes(StandardCharsets.UTF_8));
        }
    }
}
