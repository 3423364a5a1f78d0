package assay;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Performs operations on the reference, and tells those whose results a student must match from those that break its preconditions. */
final class Reference {
    /** An input that takes more would make grading slow, and a right but plain answer run out of steps. */
    private static final long MOST_STEPS = 100_000;
    private static final long LOADING_STEPS = 500_000_000;
    /** Below what Spelling and Description cut off. */
    private static final int LONGEST_RESULT = 3000;

    /** An operation, and what the reference made of it. */
    static final class Outcome {
        Operation operation;
        /** Why it cannot be part of a check; null if it can. */
        String refusal;
        String result = "";
        /** The exception that students must throw, if any. */
        String thrown = "";
        long steps;
        BitSet reached;
        boolean changed;
        /** A bit for each. */
        long changedArguments;
        /** The variable that already held the result, if any did. */
        String holder;
        /** Whether another result would be as right, and those that are known to be. */
        boolean isTied;
        List<String> alternatives = List.of();
        boolean printed;
        boolean isJudged = true;

        boolean isLike(Outcome other) {
            return other.refusal == null && thrown.equals(other.thrown) && Description.areAlike(result, other.result);
        }
    }

    final SourceClues clues = new SourceClues();
    final Probes probes = new Probes();
    final Api api;
    private final Program.Code code;
    private final Console console;
    private final List<Field> statics = new ArrayList<>();
    /** The first variable that held each object of this sequence. */
    private final Map<Object, String> named = new IdentityHashMap<>();
    private State hashes;
    private long freshState;
    private long lastState;

    Reference(File classes, Api.Specification specification, Console console) throws IOException, ReflectiveOperationException {
        this.console = console;
        code = new Program.Code(classes, true, type -> {
            clues.read(type);
            probes.rewrite(type);
        });
        load();
        api = new Api(specification, clues);
    }

    private static void allow(long steps) {
        Meter.stop = null;
        Meter.stepLimit = steps;
        Meter.start();
        Student.frozenCounts = null;
    }

    private void load() throws ReflectiveOperationException {
        Student.program = new Program(code);
        Student.program.setDefaultAssertionStatus(true);
        console.install();
        hashes = new State();
        statics.clear();
        allow(LOADING_STEPS);
        for (String name : Student.program.names()) {
            if (!code.withStaticState.contains(name)) continue;
            try {
                for (Field field : Class.forName(name, true, Student.program).getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && field.trySetAccessible()) statics.add(field);
                }
            } catch (Stop | LinkageError failed) {
                allow(LOADING_STEPS); // Each use of that class will be refused.
            }
        }
        Operation.VARIABLES.clear();
        freshState = state();
    }

    /** Starts a sequence. */
    void begin() throws ReflectiveOperationException {
        Operation.VARIABLES.clear();
        named.clear();
        Substitutes.identities = 0;
        if (state() != freshState) load();
        lastState = freshState;
    }

    /** Ends the exploration, whose last refusal is not how the call ended. */
    void end() {
        allow(LOADING_STEPS);
        Refusals.events = 0;
    }

    /** A hash of all that static fields and variables hold. */
    private long state() throws IllegalAccessException {
        List<Object> values = new ArrayList<>(Operation.VARIABLES.values());
        for (Field field : statics) values.add(field.get(null));
        return hashes.of(values);
    }

    Outcome perform(Operation operation) throws ReflectiveOperationException {
        Outcome outcome = new Outcome();
        outcome.operation = operation;
        long before = lastState;
        allow(MOST_STEPS);
        console.clear();
        Probes.REACHED.clear();
        Probes.hasOverflowed = false;
        Probes.outsideInfluence = null;
        Operation.lastResult = null;
        try {
            outcome.result = operation.perform(console);
            if (operation.signature.effect == Signature.Effect.SAME_HASH) outcome.isJudged = outcome.result.equals("true") && areEqual(operation.terms);
        } catch (ReflectiveOperationException | RuntimeException | Stop | VirtualMachineError failure) {
            judge(Student.unwrap(failure), outcome);
        }
        outcome.steps = Meter.steps();
        outcome.reached = (BitSet) Probes.REACHED.clone();
        outcome.printed = console.output.kept.size() > 0;
        if (Probes.outsideInfluence != null) outcome.refusal = "it uses " + Probes.outsideInfluence;
        else if ((console.events() & Console.READ_INPUT) != 0) outcome.refusal = "it uses standard input";
        else if (Meter.stop != null) outcome.refusal = "the solution exits, starts a thread or takes too long on every input that was tried";
        else if (Probes.hasOverflowed) outcome.refusal = "the solution overflows on every input that was tried";
        else if (outcome.result.length() > LONGEST_RESULT) outcome.refusal = "its results are too long";
        else if (outcome.result.contains("NaN" + Description.INEXACT) || outcome.result.contains("Infinity" + Description.INEXACT)) outcome.refusal = "its results are not finite";
        allow(LOADING_STEPS);
        if (outcome.refusal == null) outcome.changedArguments = changedArgumentsOf(operation);
        Object made = Operation.VARIABLES.remove(operation.variable);
        outcome.holder = holderOf(Operation.lastResult);
        lastState = state();
        outcome.changed = lastState != before;
        if (made != null && outcome.refusal == null) {
            Operation.VARIABLES.put(operation.variable, made);
            named.putIfAbsent(made, operation.variable);
            lastState = state();
        }
        return outcome;
    }

    private long changedArgumentsOf(Operation operation) throws ReflectiveOperationException {
        long changed = 0;
        for (int at = 0; at < operation.arguments().size(); at++) {
            Term term = operation.arguments().get(at);
            if (term.kind.isChangeable() && hashes.of(Operation.lastArguments.get(at)) != hashes.of(term.evaluate(Operation.VARIABLES))) changed |= 1L << at;
        }
        return changed;
    }

    private String holderOf(Object result) {
        Object held = result instanceof Optional ? ((Optional<?>) result).orElse(null) : result;
        return held == null ? null : named.get(held);
    }

    private static boolean areEqual(List<Term> pair) throws ReflectiveOperationException {
        return pair.get(0).evaluate(Operation.VARIABLES).equals(pair.get(1).evaluate(Operation.VARIABLES));
    }

    /** An exception counts if the code throws it on purpose, or is documented to. Any other is a broken precondition. */
    private void judge(Throwable thrown, Outcome outcome) {
        Set<String> promised = api.entryOf(outcome.operation.signature).promised;
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (outcome.thrown.isEmpty() && promised.contains(type.getSimpleName())) outcome.thrown = type.getSimpleName();
        }
        StackTraceElement[] frames = thrown.getStackTrace();
        if (outcome.thrown.isEmpty() && frames.length > 0 && clues.raised.contains(frames[0].getClassName() + " " + thrown.getClass().getName())) {
            outcome.thrown = api.sharedNameOf(thrown.getClass());
        }
        if (thrown instanceof Error || outcome.thrown.isEmpty()) {
            outcome.refusal = "the solution fails on every input that was tried, as with " + thrown.getClass().getSimpleName() + " in " + outcome.operation;
        }
    }

    /** Performs them afresh, up to the first that is refused or whose variable is missing. */
    List<Outcome> replay(List<Operation> operations) throws ReflectiveOperationException {
        begin();
        List<Outcome> outcomes = new ArrayList<>();
        for (Operation operation : operations) {
            if (!Operation.VARIABLES.keySet().containsAll(operation.uses())) break;
            Outcome outcome = perform(operation);
            if (outcome.refusal != null) break;
            outcomes.add(outcome);
        }
        return outcomes;
    }

    /** Like {@link #replay}, but what rests on rounding, on the order of a hash table or on a tie is not judged. */
    List<Outcome> record(List<Operation> operations) throws ReflectiveOperationException {
        return new Ties(this).leftOpenIn(withoutAccidents(operations));
    }

    private List<Outcome> withoutAccidents(List<Operation> operations) throws ReflectiveOperationException {
        List<Outcome> outcomes = replay(operations);
        boolean mayVary = probes.rounds || probes.hashes || operations.stream().anyMatch(operation -> operation.toString().contains("new Hash"));
        List<Integer> varying = mayVary ? varyingAmong(outcomes) : List.of();
        // It may be enough to take the outermost collection in any order, or else all of them.
        for (long looser : new long[] {-2, 0}) {
            if (varying.isEmpty()) break;
            for (int at : varying) operations.get(at).ordered = looser;
            outcomes = replay(operations);
            varying = varyingAmong(outcomes);
        }
        for (int at : varying) {
            Operation operation = outcomes.get(at).operation;
            if (operation.signature.changes || !operation.variable.isEmpty()) return outcomes.subList(0, at);
            outcomes.get(at).isJudged = false;
        }
        return outcomes;
    }

    private List<Integer> varyingAmong(List<Outcome> outcomes) throws ReflectiveOperationException {
        List<Operation> operations = new ArrayList<>();
        for (Outcome outcome : outcomes) operations.add(outcome.operation);
        List<List<Outcome>> others = new ArrayList<>();
        HashOrder.isBackwards = true;
        for (double nudge : probes.rounds ? new double[] {1e-14, -1e-14} : new double[] {0}) {
            Probes.nudge = nudge;
            others.add(replay(operations));
        }
        HashOrder.isBackwards = false;
        Probes.nudge = 0;
        List<Integer> varying = new ArrayList<>();
        for (int at = 0; at < outcomes.size(); at++) {
            int index = at;
            if (others.stream().anyMatch(other -> index >= other.size() || !outcomes.get(index).isLike(other.get(index)))) varying.add(at);
        }
        return varying;
    }
}
