package assay;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5. A locator is a test's unique id. */
public final class Driver5 implements Driver {
    private static final int MOST_LATER = 32;

    private final Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false).enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine()).build());

    /** The cases of a parameterised test are known only once it runs, so it runs without their bodies. */
    public static final class Skipper implements InvocationInterceptor {
        @Override
        public void interceptTestTemplateMethod(Invocation<Void> body, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
            body.skip();
        }

        @Override
        public void interceptDynamicTest(Invocation<Void> body, DynamicTestInvocationContext call, ExtensionContext context) {
            body.skip();
        }
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors, boolean skipsBodies) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selectors)
                .enableImplicitConfigurationParameters(false)
                .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled")
                .configurationParameter("junit.jupiter.extensions.autodetection.enabled", String.valueOf(skipsBodies))
                .build();
    }

    private static List<DiscoverySelector> selectorsOf(String locator) {
        if (!locator.endsWith(AND_LATER)) return List.of(DiscoverySelectors.selectUniqueId(locator));
        int start = locator.lastIndexOf('#') + 1;
        int first = Integer.parseInt(locator.substring(start, locator.lastIndexOf(']')));
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (int number = first; number < first + MOST_LATER; number++) {
            selectors.add(DiscoverySelectors.selectUniqueId(locator.substring(0, start) + number + "]"));
        }
        return selectors;
    }

    private static Found found(TestIdentifier test, MethodSource source) {
        Found found = new Found();
        found.type = source.getJavaClass();
        found.method = source.getMethodName();
        found.locator = test.getUniqueId();
        for (UniqueId.Segment segment : UniqueId.parse(test.getUniqueId()).getSegments()) {
            if (segment.getValue().startsWith("#")) found.suffix += "/" + (Integer.parseInt(segment.getValue().substring(1)) - 1);
        }
        found.tags = new ArrayList<>();
        for (TestTag tag : test.getTags()) found.tags.add(tag.getName());
        return found;
    }

    private void addCases(TestIdentifier template, MethodSource source, List<Found> all) {
        int before = all.size();
        launcher.execute(request(selectorsOf(template.getUniqueId()), true), new TestExecutionListener() {
            @Override
            public void dynamicTestRegistered(TestIdentifier test) {
                if (!test.isTest()) return;
                all.add(found(test, source));
                all.get(all.size() - 1).tags = found(template, source).tags;
            }
        });
        // A parameterised test with no cases is listed as one test, whose run then shows why it has none.
        if (all.size() == before) all.add(found(template, source));
        else all.get(all.size() - 1).locator += AND_LATER;
    }

    @Override
    public List<Found> list(Class<?> type) {
        List<Found> all = new ArrayList<>();
        TestPlan plan = launcher.discover(request(List.of(DiscoverySelectors.selectClass(type)), false));
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier test : plan.getDescendants(root)) {
                Object source = test.getSource().orElse(null);
                if (!(source instanceof MethodSource)) continue;
                if (test.isTest()) all.add(found(test, (MethodSource) source));
                else addCases(test, (MethodSource) source, all);
            }
        }
        return all;
    }

    @Override
    public Outcome run(String locator) {
        Outcome outcome = new Outcome();
        TestPlan plan;
        try {
            plan = launcher.discover(request(selectorsOf(locator), false));
        } catch (org.junit.platform.commons.JUnitException gone) {
            return outcome;
        }
        launcher.execute(plan, new TestExecutionListener() {
            @Override
            public void executionSkipped(TestIdentifier test, String reason) {
                outcome.wasSkipped = true;
            }

            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                outcome.wasFound |= test.isTest();
                if (result.getStatus() == TestExecutionResult.Status.ABORTED) outcome.wasSkipped = true;
                else if (outcome.thrown == null) outcome.thrown = result.getThrowable().orElse(null);
            }
        });
        return outcome;
    }
}
