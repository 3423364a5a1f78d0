package assay;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * What instrumented student code calls in place of library methods that would end the runner,
 * wait, or differ between runs. Where threads are allowed, time is real: they sleep to let each other run.
 */
public final class Substitutes {
    static long sleepLimit = Long.MAX_VALUE;
    static boolean paused;
    /** How many objects of this program have been asked for their hash. */
    static int identities;

    private static final long MIDNIGHT = 1_767_225_600_000L;
    private static Random random = new Random(1);
    private static long slept;

    private Substitutes() {}

    static void reset() {
        random = new Random(1);
        slept = 0;
        paused = false;
    }

    public static void exit(int status) {
        Meter.halt(Stop.EXITED, Integer.toString(status));
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    /** In place of code that did not compile. A test could catch an exception, and pass. */
    public static void unbuilt(String mark) {
        Meter.halt(Stop.MISSING, mark);
    }

    public static void spawn() {
        Meter.halt(Stop.SPAWNED, "");
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        if (Threads.areAllowed()) {
            Thread.sleep(milliseconds);
            return;
        }
        paused = true;
        slept += Math.min(Math.max(milliseconds, 0), Integer.MAX_VALUE);
        if (slept > sleepLimit) Meter.halt(Stop.SLEPT, "");
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        sleep(unit.toMillis(amount));
    }

    public static long nanoTime() {
        return Threads.areAllowed() ? System.nanoTime() : Meter.steps() + slept * 1_000_000;
    }

    public static long currentTimeMillis() {
        return Threads.areAllowed() ? System.currentTimeMillis() : MIDNIGHT + nanoTime() / 1_000_000;
    }

    public static double random() {
        return random.nextDouble();
    }

    public static long seed() {
        return random.nextLong();
    }

    /**
     * What an object is to hold, given what it holds: its hash in the low half, and in the high half
     * the JVM's own, which tells a clone from its original.
     */
    public static long identity(Object object, long held) {
        int own = System.identityHashCode(object);
        if (held != 0 && held >>> 32 == own) return held;
        // Threads would race for a number, and their steps decide nothing.
        int hash = Threads.areAllowed() ? own : ++identities * 0x9e3779b9 & Integer.MAX_VALUE;
        return (long) own << 32 | hash;
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, random);
    }
}
