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

    /** An object's hash, given the one that it has, or 0. Like the JVM's own, it is positive. */
    public static int identityHash(int known) {
        return known != 0 ? known : ++identities * 0x9e3779b9 & Integer.MAX_VALUE;
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, random);
    }
}
