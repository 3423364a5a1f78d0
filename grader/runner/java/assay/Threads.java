package assay;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Limits the student's threads, and ends a call when one fails. Instrumented code calls the public members. */
public final class Threads {
    /** How long the threads of a pool that was shut down get to end. */
    private static final long GRACE_MILLISECONDS = 100;

    static long limit = 1;
    /** The thread that makes the calls. */
    static Thread caller;
    /** What ended another thread, wrapped as if it had come out of the adapter. */
    static volatile Throwable failure;

    /** A thread counts until it is joined, and not until it ends, which is a matter of timing. */
    private static final Set<Object> UNJOINED = Collections.newSetFromMap(new IdentityHashMap<>());

    private Threads() {}

    static void install() {
        caller = Thread.currentThread();
        // Not a lambda, whose first use slows the JVM's start.
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                // Only the first failure is kept: later ones, and any after the call was stopped, are its effects.
                if (failure == null && Meter.stop == null) failure = new InvocationTargetException(new InvocationTargetException(thrown));
                Meter.stopEveryThread();
            }
        });
    }

    static boolean areAllowed() {
        return limit > 1;
    }

    static boolean isAnother() {
        return limit > 1 && Thread.currentThread() != caller;
    }

    static synchronized void forget() {
        UNJOINED.clear();
    }

    /** Whether a thread outlives the call. Nothing can end it but the end of this JVM. */
    static boolean anyRemain() {
        if (!areAllowed()) return false;
        Thread.interrupted();
        Thread[] all = new Thread[Thread.activeCount() + 1];
        for (Thread thread : Arrays.copyOf(all, Thread.enumerate(all))) {
            // The JVM's first thread waits under this name.
            if (thread == caller || thread.getName().equals("DestroyJavaVM")) continue;
            try {
                thread.join(GRACE_MILLISECONDS);
            } catch (InterruptedException failed) {
                return true;
            }
            if (thread.isAlive()) return true;
        }
        return false;
    }

    /** A program lasts until the threads that it started have ended. */
    static void awaitAll() {
        for (Thread thread; (thread = takeUnjoined()) != null; ) {
            try {
                if (!thread.isDaemon()) thread.join();
            } catch (InterruptedException stopped) {
                return;
            }
        }
    }

    private static synchronized Thread takeUnjoined() {
        Thread thread = UNJOINED.isEmpty() ? null : (Thread) UNJOINED.iterator().next();
        UNJOINED.remove(thread);
        return thread;
    }

    /** Before a use of the library that starts threads of its own. */
    public static void pooling() {
        if (!areAllowed()) Meter.halt(Stop.SPAWNED, "");
    }

    public static synchronized void starting(Object thread) {
        pooling();
        if (UNJOINED.add(thread) && UNJOINED.size() > limit) Meter.halt(Stop.TOO_MANY_THREADS, "");
    }

    public static synchronized void joining(Object thread) {
        UNJOINED.remove(thread);
    }
}
