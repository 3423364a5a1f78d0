package assay;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;

/** Notes what the sandbox refuses a call, as that may be why it fails. Instrumented code calls the public members. */
public final class Refusals {
    private static final String HOME = new File("").getAbsolutePath() + "/";
    private static final int MOST_CAUSES = 8;
    private static final long FULL = Long.getLong("assay.fileBytes", -1);

    /** The bits of this call's refusals. */
    static int events;
    /** Whether the student's code makes a writer that keeps its errors to itself. */
    static boolean mayBeSwallowed;

    private Refusals() {}

    /** For the methods of File that only return false or null when they fail. */
    public static void using(File file) {
        // Not a subclass, whose methods may be the student's.
        if (file != null && file.getClass() == File.class) notePath(file.getPath());
    }

    public static void using(File from, File to) {
        using(from);
        using(to);
    }

    public static void changingAttributes() {
        events |= Console.REFUSED_ATTRIBUTES;
    }

    public static void reachingGrader() {
        events |= Console.REACHED_GRADER;
        throw Meter.halt(Stop.GARBLED, "");
    }

    /** For a class that was looked up by its name. */
    public static void found(Class<?> type) {
        if (type == null || type.getClassLoader() != Refusals.class.getClassLoader()) return;
        // A suite's libraries share our loader.
        if (SuiteClasses.SOURCES == null || type.getName().startsWith("assay.")) reachingGrader();
    }

    /** A write past the limit leaves a file of just that size. */
    static void noteSwallowed() {
        if (mayBeSwallowed && holdsFullFile(new File("."))) events |= Console.REFUSED_SIZE;
    }

    private static boolean holdsFullFile(File file) {
        File[] inner = file.listFiles();
        if (inner == null) return file.length() == FULL;
        for (File one : inner) {
            if (holdsFullFile(one)) return true;
        }
        return false;
    }

    /** The JVM tells of a refused system call only in the C library's words for its error. */
    static void caught(Throwable thrown) {
        for (int left = MOST_CAUSES; left > 0 && thrown != null && thrown.getClass().getClassLoader() == null; left--) {
            if (thrown instanceof IOException) note((IOException) thrown);
            thrown = thrown.getCause();
        }
    }

    private static void note(IOException error) {
        String message = String.valueOf(error.getMessage());
        if (error instanceof SocketException || error instanceof UnknownHostException) {
            events |= Console.REFUSED_NETWORK;
        } else if (message.contains("File too large")) {
            events |= Console.REFUSED_SIZE;
        } else if (message.contains("Function not implemented") || message.contains("Too many open files")) {
            events |= Console.REFUSED_OTHER;
        } else if (message.contains("Permission denied") || message.contains("Read-only file system")) {
            events |= Console.REFUSED_PATH;
        } else if (error instanceof FileNotFoundException) {
            notePath(message);
        } else if (error instanceof FileSystemException && !(error instanceof FileAlreadyExistsException)) {
            notePath(((FileSystemException) error).getFile());
            notePath(((FileSystemException) error).getOtherFile());
        }
    }

    /** A file that the sandbox hides cannot be told from one that is not there. */
    private static void notePath(String path) {
        if (path != null && (path.startsWith("..") || (path.startsWith("/") && !(path + "/").startsWith(HOME)))) {
            events |= Console.REFUSED_PATH;
        }
    }
}
