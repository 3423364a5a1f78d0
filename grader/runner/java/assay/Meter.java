package assay;

import java.util.Arrays;

/** Counts steps and calls. Instrumented student code calls the public members. */
public final class Meter {
    static final int BYTES_PER_STEP = 16;

    static long stepLimit = Long.MAX_VALUE;
    static long depthLimit = Long.MAX_VALUE;
    /** Why the call was stopped. It stands even if the student's code catches it. */
    static volatile Stop stop;

    private static long stepsLeft = Long.MAX_VALUE;
    private static long bytes;
    private static long allocated;

    private static int[] active = new int[0];
    private static int[] newestFrame = new int[0];
    private static int[] depth = new int[0];
    private static long[] calls = new long[0];
    private static long[] forks = new long[0];
    /** Three numbers a frame: its method, the enclosing frame of that method, its inner calls. */
    private static int[] frames = new int[3 * 1024];
    private static int top;
    static boolean listHotSpots;
    /** Hooks are numbered modulo this size. */
    private static final long[] BLOCK_COUNTS = new long[4096];
    private static final long LIBRARY_PLACE = -1;
    static long trapPlace;
    static long trapCount;
    private static long librarySteps;
    /** The most forks of one method while this loading's classes were initialised. */
    static long loadForks;

    private Meter() {}

    /** What a call cost, fixed when it ends. */
    static final class Counts {
        long blocks;
        long bytes;
        long allocated;
        final Wire.Writer recursion = new Wire.Writer();
        int recursiveMethods;
        final Wire.Writer hotSpots = new Wire.Writer();
        int hotSpotCount;
    }

    static void reserveMethods(int count) {
        active = new int[count];
        newestFrame = new int[count];
        depth = new int[count];
        calls = new long[count];
        forks = new long[count];
    }

    static void start() {
        if (stop != null) throw stop;
        reserveMethods(active.length);
        if (listHotSpots) Arrays.fill(BLOCK_COUNTS, 0);
        // Only a trap's count starts below zero.
        if (trapCount > 0 && trapPlace >= 0) BLOCK_COUNTS[(int) trapPlace & (BLOCK_COUNTS.length - 1)] = -trapCount;
        librarySteps = 0;
        stepsLeft = stepLimit;
        bytes = 0;
        allocated = 0;
        top = 0;
    }

    static long steps() {
        return stepLimit - stepsLeft;
    }

    /** Lowers the budget to this many more steps, if that is lower. Returns by how much. */
    static long allowOnly(long steps) {
        long excess = Math.max(0, stepsLeft - steps);
        allowMore(-excess);
        return excess;
    }

    static void allowMore(long steps) {
        if (stop != null) throw stop;
        stepLimit += steps;
        stepsLeft += steps;
    }

    /** Runs set-up, such as a static initialiser, outside the call's counts. Returns its steps. */
    static long apart(Runnable setUp) {
        long leftBefore = stepsLeft;
        long bytesBefore = bytes;
        long allocatedBefore = allocated;
        long libraryBefore = librarySteps;
        int[] depthBefore = depth.clone();
        long[] callsBefore = calls.clone();
        long[] forksBefore = forks.clone();
        setUp.run();
        for (int method = 0; method < forks.length; method++) loadForks = Math.max(loadForks, forks[method] - forksBefore[method]);
        depth = depthBefore;
        calls = callsBefore;
        forks = forksBefore;
        librarySteps = libraryBefore;
        long spent = leftBefore - stepsLeft;
        stepsLeft = leftBefore;
        bytes = bytesBefore;
        allocated = allocatedBefore;
        return spent;
    }

    static Counts counts() {
        Counts counts = new Counts();
        counts.blocks = Math.max(0, steps() - bytes / BYTES_PER_STEP);
        counts.bytes = bytes;
        counts.allocated = allocated;
        for (int method = 0; method < depth.length && counts.recursiveMethods < 32; method++) {
            if (depth[method] < 2) continue;
            counts.recursiveMethods++;
            for (long count : new long[] {method, calls[method], depth[method], forks[method]}) counts.recursion.integer(count);
        }
        for (int place = 0; listHotSpots && place < BLOCK_COUNTS.length; place++) {
            if (BLOCK_COUNTS[place] < 2) continue;
            counts.hotSpotCount++;
            counts.hotSpots.integer(place);
            counts.hotSpots.integer(BLOCK_COUNTS[place]);
        }
        return counts;
    }

    static Stop halt(int ending, String detail) {
        if (stop == null) {
            stop = new Stop(ending, detail);
            Student.freezeCounts();
        }
        stopEveryThread();
        throw stop;
    }

    /** Empties the budget, so each thread stops at its next step. The calling thread may be waiting for this one, so it is woken. */
    static void stopEveryThread() {
        stepsLeft = -1;
        if (Threads.isAnother()) Threads.caller.interrupt();
    }

    public static void step(int place) {
        boolean isTrapped = ++BLOCK_COUNTS[place & (BLOCK_COUNTS.length - 1)] == 0 && trapCount > 0;
        if (--stepsLeft < 0 || isTrapped) halt(Stop.OVER_BUDGET, "");
    }

    /** Charges for work that the library does on the student's behalf. */
    static void charge(long moreBlocks, long moreBytes) {
        long before = bytes / BYTES_PER_STEP;
        bytes += moreBytes;
        long steps = Math.min(moreBlocks, stepLimit) + bytes / BYTES_PER_STEP - before;
        stepsLeft -= steps;
        librarySteps += steps;
        if (stepsLeft < 0 || (trapPlace == LIBRARY_PLACE && librarySteps >= trapCount && !Student.loading)) halt(Stop.OVER_BUDGET, "");
    }

    static void allocate(long size) {
        allocated = Math.max(allocated, size);
        charge(0, size);
    }

    /** Only the calling thread's recursion is followed. Threads share the steps, and a race loses a few. */
    public static void enter(int method) {
        if (Threads.isAnother()) return;
        if (active[method] >= depthLimit) halt(Stop.STACK_OVERFLOW, "");
        if (top == frames.length) frames = Arrays.copyOf(frames, 2 * top);
        if (active[method] > 0 && ++frames[newestFrame[method] + 2] == 2) forks[method]++;
        frames[top] = method;
        frames[top + 1] = newestFrame[method];
        frames[top + 2] = 0;
        newestFrame[method] = top;
        top += 3;
        calls[method]++;
        if (++active[method] > depth[method]) depth[method] = active[method];
    }

    public static void leave(int method) {
        if (Threads.isAnother() || active[method] == 0) return;
        // An exception may have skipped the exits of calls further in.
        for (int own = newestFrame[method]; top > own; ) {
            top -= 3;
            active[frames[top]]--;
            newestFrame[frames[top]] = frames[top + 1];
        }
    }
}
