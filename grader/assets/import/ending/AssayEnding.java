import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Usage: AssayEnding TEST. Runs a test's main, so that an answer which calls System.exit(0) does not pass it. */
final class AssayEnding {
    private AssayEnding() {}

    public static void main(String[] words) throws Throwable {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> refuseExitOutside(words[0])));
        Method main = Class.forName(words[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static void refuseExitOutside(String test) {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
            boolean isExiting = false;
            for (StackTraceElement frame : stack) {
                isExiting |= frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit");
                if (!isExiting || frame.getModuleName() != null) continue;
                if ((frame.getClassName() + "$").startsWith(test + "$")) return;
                System.err.println(frame.getFileName() + ":" + frame.getLineNumber() + ": exited before the test had finished");
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
