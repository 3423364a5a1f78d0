package assay;

import java.lang.reflect.Field;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Turns a test's timeouts into limits on its steps, so that a busy machine fails nobody. Rewritten tests call it. */
public final class Timeouts {
    /** More than a fast machine does. junit_harness.cpp has the same rate. */
    private static final long STEPS_PER_MILLISECOND = 3_000_000;
    private static final Duration NEVER = Duration.ofDays(1);

    private static long withheld;

    private Timeouts() {}

    /** For the rest of the test. Returns the steps that it took from the budget. */
    public static long within(long milliseconds) {
        return milliseconds <= 0 ? 0 : Meter.allowOnly(Math.min(milliseconds, NEVER.toMillis()) * STEPS_PER_MILLISECOND);
    }

    /** Before assertTimeout, which gets the result in place of its own limit. */
    public static Duration entering(Duration limit) {
        withheld = within(Math.max(1, limit.toMillis()));
        return NEVER;
    }

    public static void leaving() {
        Meter.allowMore(withheld);
        withheld = 0;
    }

    /** For each Timeout rule of JUnit 4 that a test makes. */
    public static void disarm(Object rule) throws ReflectiveOperationException {
        Field amount = rule.getClass().getDeclaredField("timeout");
        Field unit = rule.getClass().getDeclaredField("timeUnit");
        amount.setAccessible(true);
        unit.setAccessible(true);
        within(((TimeUnit) unit.get(rule)).toMillis(amount.getLong(rule)));
        amount.setLong(rule, 0);
    }
}
