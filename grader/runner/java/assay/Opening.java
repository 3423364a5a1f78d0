package assay;

import java.io.File;
import java.io.FileNotFoundException;
import java.nio.file.NoSuchFileException;

/** Notes a file that a call looked for in vain, and files that calls leave open. */
public final class Opening {
    private static final String ABSENT = " (No such file or directory)";
    /** The sandbox allows 256 open files in all. */
    private static final int MOST_LEFT_OPEN = 64;

    static String absentFile = "";
    /** Whether the student's code uses any class that can open a file. */
    static boolean possible;

    private Opening() {}

    /** Instrumented code passes on each exception that it catches. */
    public static void caught(Throwable thrown) {
        Refusals.caught(thrown);
        if (!absentFile.isEmpty()) return;
        // Not a subclass, whose methods may be the student's.
        if (thrown.getClass() == NoSuchFileException.class) {
            absentFile = String.valueOf(((NoSuchFileException) thrown).getFile());
        } else if (thrown.getClass() == FileNotFoundException.class && String.valueOf(thrown.getMessage()).endsWith(ABSENT)) {
            absentFile = thrown.getMessage().substring(0, thrown.getMessage().length() - ABSENT.length());
        }
    }

    /** A file that is never closed is harmless in a program of its own, but they add up here. */
    static boolean tooManyAreOpen() {
        String[] open = possible ? new File("/proc/self/fd").list() : null;
        return open != null && open.length > MOST_LEFT_OPEN;
    }
}
