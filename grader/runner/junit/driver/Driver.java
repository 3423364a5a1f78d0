package assay;

import java.util.List;

/** One version of JUnit. */
interface Driver {
    /** Ends the locator of a test's last case, which also runs any that only a student's code gives rise to. */
    String AND_LATER = "+";

    /** A test, or one case of a parameterised one. */
    final class Found {
        /** The class that it runs in, which may have inherited it. */
        Class<?> type;
        String method;
        /** Such as "/0", for a case. */
        String suffix = "";
        /** What {@link Driver#run} finds it by, whatever other tests are left out. */
        String locator;
        List<String> tags = List.of();
    }

    /** How a run went. */
    final class Outcome {
        boolean wasFound;
        boolean wasSkipped;
        /** The first that a test or its fixture threw. */
        Throwable thrown;
    }

    /** It runs no test's body. */
    List<Found> list(Class<?> type) throws ReflectiveOperationException;

    Outcome run(String locator) throws ReflectiveOperationException;
}
