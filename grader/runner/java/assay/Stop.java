package assay;

/** Ends a call from inside. The numbers are those of Ending in sdk/assay/protocol.hpp, as a test checks. */
final class Stop extends Error {
    private static final long serialVersionUID = 1;

    static final int RETURNED = 0;
    static final int EXCEPTION = 1;
    static final int EXITED = 2;
    static final int STACK_OVERFLOW = 7;
    static final int OVER_BUDGET = 8;
    static final int OUT_OF_MEMORY = 9;
    static final int SLEPT = 10;
    static final int SPAWNED = 11;
    static final int TOO_MANY_THREADS = 12;
    static final int MISSING = 13;
    static final int MISMATCHED = 14;
    static final int HUGE_VALUE = 15;
    static final int GARBLED = 19;
    static final int RUNNER_FAULT = 20;

    final int ending;

    Stop(int ending, String detail) {
        super(detail);
        this.ending = ending;
    }
}
