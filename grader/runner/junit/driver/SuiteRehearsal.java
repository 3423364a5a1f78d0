package assay;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;

/** Runs some tests, so that the JVM can archive the classes that they load. */
public final class SuiteRehearsal {
    private SuiteRehearsal() {}

    /** The argument is the folder of their classes. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        PrintStream errors = System.err;
        new Console(0).install();
        Class.forName(Runner.class.getName());
        System.setErr(errors);
        Student.program = new Program(new Program.Code(new File(arguments[0]), true));
        if (Student.program.holds("WithAssertJ")) Student.program.loadClass("WithAssertJ").getMethod("rehearse").invoke(null);
        Suite suite = new Suite();
        Wire.Reader tests = new Wire.Reader(suite.answer("list", new byte[0]));
        for (long left = tests.integer(); left > 0; left--) {
            tests.text();
            tests.text();
            tests.integer();
            for (long tags = tests.integer(); tags > 0; tags--) tests.text();
            tests.integer();
            Wire.Writer order = new Wire.Writer();
            order.text(tests.text());
            suite.answer("run", order.toByteArray());
            tests.integer();
            tests.integer();
        }
    }
}
