package assay;

import java.io.File;
import java.io.IOException;

/** Goes through the runner's motions on its own classes, so that the JVM can archive what they load. */
public final class Rehearsal {
    private Rehearsal() {}

    /** To be run in the folder that holds the runner's classes. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Student.program = new Program(new Program.Code(new File("assay"), true));
        new Console(0).install();
        Meter.start();
        Student.Member member = Student.member("Rehearsal", "static int[] echo(int[] values)");
        Wire.Writer writer = new Wire.Writer();
        // Reflection loads more classes once a method has been called many times.
        for (int call = 0; call < 20; call++) writer.value(member.call((Object) new int[] {call}));
        new Wire.Reader(writer.toByteArray()).value(Rehearsal.class.getDeclaredMethod("echo", int[].class).getParameters()[0].getParameterizedType());
        Student.freezeCounts();
        Class.forName(Runner.class.getName());
    }

    static int[] echo(int[] values) {
        return values;
    }
}
