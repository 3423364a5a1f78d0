package assay;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** JUnit 4, and the TestCase of JUnit 3. A locator is a class, a method and the number of a case. */
final class Driver4 implements Driver {
    private static final String BROKEN_CLASS = "initializationError";

    private static boolean hasTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers()) || type.isAnonymousClass()) return false;
        RunWith runWith = type.getAnnotation(RunWith.class);
        // These runners only name other classes, whose tests are found anyway.
        if (runWith != null) return !runWith.value().getSimpleName().matches("Suite|Enclosed|Categories|AllTests|JUnitPlatform");
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (owner == junit.framework.TestCase.class) return true;
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) return true;
            }
        }
        return false;
    }

    private static List<Description> testsUnder(Description node) {
        List<Description> tests = new ArrayList<>();
        if (node.isTest() && node.getMethodName() != null) tests.add(node);
        for (Description child : node.getChildren()) tests.addAll(testsUnder(child));
        return tests;
    }

    /** Without the parameters, whose spelling may be the student's. */
    private static String methodOf(Description test) {
        return test.getMethodName().split("[\\[( ]")[0];
    }

    @Override
    public List<Found> list(Class<?> type) {
        List<Found> all = new ArrayList<>();
        if (!hasTests(type)) return all;
        Map<String, Integer> counts = new HashMap<>();
        for (Description test : testsUnder(Request.aClass(type).getRunner().getDescription())) {
            Found found = new Found();
            found.type = type;
            found.method = methodOf(test);
            int number = counts.merge(found.method, 1, Integer::sum) - 1;
            if (!found.method.equals(test.getMethodName())) found.suffix = "/" + number;
            found.locator = type.getName() + " " + found.method + " " + number;
            found.tags = new ArrayList<>();
            for (Category category : new Category[] {type.getAnnotation(Category.class), test.getAnnotation(Category.class)}) {
                for (Class<?> name : category == null ? new Class<?>[0] : category.value()) found.tags.add(name.getSimpleName());
            }
            all.add(found);
        }
        for (Found found : all) {
            if (found.suffix.equals("/" + (counts.get(found.method) - 1))) found.locator += " " + AND_LATER;
        }
        return all;
    }

    private static Filter filterFor(List<Description> wanted) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description node) {
                return testsUnder(node).stream().anyMatch(wanted::contains);
            }

            @Override
            public String describe() {
                return wanted.toString();
            }
        };
    }

    @Override
    public Outcome run(String locator) throws ClassNotFoundException {
        String[] parts = locator.split(" ");
        Outcome outcome = new Outcome();
        if (!Student.program.holds(parts[0])) return outcome;
        org.junit.runner.Runner runner = Request.aClass(Student.program.loadClass(parts[0])).getRunner();
        List<Description> tests = testsUnder(runner.getDescription());
        boolean isBroken = !tests.isEmpty() && methodOf(tests.get(0)).equals(BROKEN_CLASS);
        tests.removeIf(test -> !methodOf(test).equals(parts[1]));
        int number = Integer.parseInt(parts[2]);
        try {
            if (number < tests.size()) filterFor(tests.subList(number, locator.endsWith(AND_LATER) ? tests.size() : number + 1)).apply(runner);
            else if (!isBroken) return outcome;
        } catch (NoTestsRemainException gone) {
            return outcome;
        }
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(new RunListener() {
            @Override
            public void testFinished(Description test) {
                outcome.wasFound = true;
            }

            @Override
            public void testFailure(Failure failure) {
                if (outcome.thrown == null) outcome.thrown = failure.getException();
            }

            @Override
            public void testAssumptionFailure(Failure failure) {
                outcome.wasSkipped = true;
            }

            @Override
            public void testIgnored(Description test) {
                outcome.wasSkipped = true;
            }
        });
        runner.run(notifier);
        // A class with all of its tests left out reports only "No runnable methods", which means that the test was not found.
        return isBroken && String.valueOf(outcome.thrown).contains("No runnable methods") ? new Outcome() : outcome;
    }
}
