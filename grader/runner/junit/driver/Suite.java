package assay;

import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;

/** Lists and runs JUnit tests. The messages are those of runner/suite/record.hpp. */
final class Suite implements Runner.Tests {
    private static final int NOT_FOUND = 0;
    private static final int SKIPPED = 3;
    private static final int FINISHED = 4;
    private static final int LONGEST_DETAILS = 4000;

    private final Map<String, Driver> drivers = new HashMap<>();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();

    /** Null if the suite does not use that version. */
    private Driver driverOf(String version) throws ReflectiveOperationException {
        if (!drivers.containsKey(version) && Suite.class.getResource("Driver" + version + ".class") != null) {
            drivers.put(version, (Driver) Class.forName("assay.Driver" + version).getDeclaredConstructor().newInstance());
        }
        return drivers.get(version);
    }

    @Override
    public byte[] answer(String function, byte[] arguments) throws ReflectiveOperationException {
        // What an earlier test may have changed in the JVM itself.
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        Thread.interrupted();
        Thread.currentThread().setContextClassLoader(Student.program);
        Student.program.setDefaultAssertionStatus(true);
        return function.equals("list") ? list() : run(new Wire.Reader(arguments).text());
    }

    /** A test with the place and the annotations of its method. */
    private static final class Placed {
        final Driver.Found test;
        String file = "";
        int line;
        boolean isDisabled;
        final List<String> tags;

        Placed(Driver.Found test) throws ReflectiveOperationException {
            this.test = test;
            tags = new ArrayList<>(test.tags);
            for (Class<?> type = test.type; type != null; type = type.getEnclosingClass()) {
                isDisabled |= SuiteClasses.DISABLED.contains(type.getName());
            }
            file = SuiteClasses.FILES.getOrDefault(test.type.getName(), "");
            findIn(test.type);
            if (isDisabled) tags.add("disabled");
        }

        private boolean findIn(Class<?> type) throws ReflectiveOperationException {
            if (type == null || !SuiteClasses.FILES.containsKey(type.getName())) return false;
            String key = type.getName() + "#" + test.method;
            if (!SuiteClasses.LINES.containsKey(key)) {
                for (Class<?> mixed : type.getInterfaces()) {
                    if (findIn(mixed)) return true;
                }
                return findIn(type.getSuperclass());
            }
            file = SuiteClasses.FILES.get(type.getName());
            line = SuiteClasses.LINES.get(key);
            isDisabled |= SuiteClasses.DISABLED.contains(key);
            if (SuiteClasses.MILLISECONDS.containsKey(key)) tags.add("timeout=" + SuiteClasses.MILLISECONDS.get(key));
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(test.method)) addGrading(method);
            }
            return true;
        }

        /** By its name, as a course may have its own copy of the annotation in any package. */
        private void addGrading(Method method) throws ReflectiveOperationException {
            for (Annotation graded : method.getAnnotations()) {
                if (!graded.annotationType().getSimpleName().equals("GradedTest")) continue;
                for (Method key : graded.annotationType().getDeclaredMethods()) {
                    key.setAccessible(true);
                    if (key.getName().matches("max_score|points|visibility")) tags.add(key.getName() + "=" + key.invoke(graded));
                }
            }
        }

        String name() {
            String type = test.type.getName();
            return type.substring(type.lastIndexOf('.') + 1).replace('$', '.') + "." + test.method + test.suffix;
        }
    }

    private byte[] list() throws ReflectiveOperationException {
        List<Placed> all = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String name : new TreeSet<>(SuiteClasses.FILES.keySet())) {
            for (String version : new String[] {"4", "5"}) {
                if (driverOf(version) == null) continue;
                for (Driver.Found test : driverOf(version).list(Student.program.loadClass(name))) {
                    test.locator = version + test.locator;
                    if (seen.add(test.locator)) all.add(new Placed(test));
                }
            }
        }
        all.sort(Comparator.<Placed, String>comparing(placed -> placed.file).thenComparingInt(placed -> placed.line));
        Wire.Writer writer = new Wire.Writer();
        writer.integer(all.size());
        Map<String, Integer> counts = new HashMap<>();
        for (Placed placed : all) {
            int count = counts.merge(placed.name(), 1, Integer::sum);
            writer.text(count == 1 ? placed.name() : placed.name() + " (" + count + ")");
            writer.text(placed.file);
            writer.integer(placed.line);
            writer.integer(placed.tags.size());
            for (String tag : placed.tags) writer.text("[" + tag + "]");
            writer.integer(placed.isDisabled ? 1 : 0);
            writer.text(placed.test.locator);
            writer.integer(0);
            writer.integer(1);
        }
        return writer.toByteArray();
    }

    /** The innermost frame of the student's, or the outermost of the suite's; null if there is none. */
    private static StackTraceElement frameOf(Throwable thrown, boolean ofSuite) {
        StackTraceElement found = null;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String type = frame.getClassName();
            if (frame.getLineNumber() <= 0 || !Student.program.holds(type) || SuiteClasses.FILES.containsKey(type) != ofSuite) continue;
            if (!ofSuite) return frame;
            found = frame;
        }
        return found;
    }

    private static String detailsOf(Throwable thrown) {
        String details = thrown instanceof AssertionError ? thrown.getMessage() : "threw " + thrown;
        if (details == null) details = "";
        StackTraceElement origin = thrown.getCause() == null ? null : frameOf(thrown.getCause(), false);
        details = details.substring(0, Math.min(details.length(), LONGEST_DETAILS));
        return origin == null ? details : details + "\nthrown at " + origin.getFileName() + ":" + origin.getLineNumber();
    }

    private byte[] run(String locator) throws ReflectiveOperationException {
        Driver.Outcome outcome = driverOf(locator.substring(0, 1)).run(locator.substring(1));
        Throwable thrown = outcome.thrown == null ? null : Student.unwrap(outcome.thrown);
        if (thrown != null) Opening.caught(thrown);
        if (thrown != null && Boolean.getBoolean("assay.replay")) thrown.printStackTrace();
        // Such an ending is explained as it is for any other call.
        if (thrown != null && (thrown instanceof VirtualMachineError || frameOf(thrown, false) != null)) {
            throw new InvocationTargetException(new InvocationTargetException(thrown));
        }
        StackTraceElement frame = thrown == null ? null : frameOf(thrown, true);
        Wire.Writer record = new Wire.Writer();
        record.integer(outcome.wasSkipped ? SKIPPED : outcome.wasFound || thrown != null ? FINISHED : NOT_FOUND);
        record.integer(thrown == null ? 0 : 1);
        record.text(frame == null ? "" : SuiteClasses.FILES.get(frame.getClassName()));
        record.integer(frame == null ? 0 : frame.getLineNumber());
        record.text(thrown == null ? "" : detailsOf(thrown));
        record.integer(0); // Nothing leaks.
        record.integer(0);
        return record.toByteArray();
    }
}
