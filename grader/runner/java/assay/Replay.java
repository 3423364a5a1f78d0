package assay;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Repeats recorded calls on the student's classes as javac made them, for a debugger. */
public final class Replay {
    private Replay() {}

    /** The folder holds the classes and calls.txt: a function and its arguments in hex, a line each. */
    public static void run(String folder) throws IOException, InterruptedException {
        Student.program = new Program(new Program.Code(new File(folder), false));
        List<String> calls = Files.readAllLines(new File(folder, "calls.txt").toPath());
        Thread thread = new Thread(null, () -> calls.forEach(Replay::repeat), "student", 256L << 20);
        thread.start();
        thread.join();
    }

    private static void repeat(String line) {
        String hex = line.substring(line.indexOf(' ') + 1);
        byte[] arguments = new byte[hex.length() / 2];
        for (int at = 0; at < arguments.length; at++) arguments[at] = (byte) Integer.parseInt(hex.substring(2 * at, 2 * at + 2), 16);
        try {
            String function = line.substring(0, line.indexOf(' '));
            if (function.equals(ProgramRun.FUNCTION)) new ProgramRun(arguments, System.out, System.err).run();
            else if (function.equals(Operation.FUNCTION)) Operation.answer(arguments, new Console(0));
            else if (SuiteClasses.SOURCES != null) Runner.Tests.load().answer(function, arguments);
            else Runner.callAdapter(function, arguments);
        } catch (ReflectiveOperationException error) {
            Student.unwrap(error).printStackTrace();
        }
    }
}
