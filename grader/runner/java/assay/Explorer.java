package assay;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;

/** Learns what the reference's members do, and records sequences of them. Only a runner that holds the reference is asked to. */
final class Explorer {
    static final String FUNCTION = "assay_explore";
    private static final int TRIES_TO_LEARN = 24;
    private static final int TRIES_FOR_CONTRACTS = 40;
    private static final int TRIES_TO_SHRINK = 60;
    private static final int TRIES_IF_REFUSED = 600;

    private final Reference reference;
    private final Api api;
    private final List<Api.Entry> usable;
    private final Notes notes = new Notes();

    private Explorer(Reference reference) {
        this.reference = reference;
        api = reference.api;
        usable = new ArrayList<>(api.entries);
    }

    /** The request and the answer are a Question and a Recording of harness/like_reference/recording.hpp. */
    static byte[] answer(byte[] request, File classes, Console console) throws IOException, ReflectiveOperationException {
        Wire.Reader question = new Wire.Reader(request);
        Reference reference = new Reference(classes, new Api.Specification(question), console);
        List<String> checks = question.texts();
        long seed = question.integer();
        int count = (int) question.integer();
        Explorer explorer = new Explorer(reference);
        boolean isSound = reference.api.faults.isEmpty();
        if (isSound) explorer.learn();
        byte[] answer = explorer.encoded(isSound ? explorer.record(checks, new Random(seed), count) : List.of(), checks.isEmpty());
        reference.end();
        return answer;
    }

    private void leaveOut(Api.Entry entry, String reason) {
        usable.remove(entry);
        boolean isOverloaded = api.entries.stream().anyMatch(other -> other != entry && other.name.equals(entry.name));
        if (entry.isChecked) api.unchecked.put(entry.name + (isOverloaded ? ", as " + entry.signature.declaration : ""), reason);
    }

    private boolean canDescribe(Class<?> type) {
        return type.isPrimitive() || type.isEnum() || api.classes.contains(type) || type == Object.class || type == Comparable.class
                || type.getName().matches("java\\.(lang\\.(Boolean|Character)|time\\..*|util\\.Optional.*)")
                || (type.getClassLoader() == null && List.of(Number.class, CharSequence.class, Iterable.class, Iterator.class, Map.class, Map.Entry.class,
                        BaseStream.class).stream().anyMatch(kind -> kind.isAssignableFrom(type)));
    }

    /** Its seed is fixed, so that the list of checks does not depend on the rubric's. */
    private void learn() throws ReflectiveOperationException {
        for (Api.Entry entry : api.entries) {
            for (Class<?> type : Types.classesIn(entry.result)) {
                if (!canDescribe(type)) leaveOut(entry, "Assay cannot compare a " + type.getSimpleName());
            }
        }
        Random random = new Random(1);
        Map<Api.Entry, List<Reference.Outcome>> seen = new HashMap<>();
        Map<Api.Entry, String> refusals = new HashMap<>();
        for (Api.Entry entry : api.entries) seen.put(entry, new ArrayList<>());
        // The second round knows which members change an object, and so reaches other states.
        for (int round = 0; round < 2; round++) {
            for (Api.Entry target : new ArrayList<>(usable)) {
                for (int tried = 0; usable.contains(target) && tried < (round > 0 && seen.get(target).isEmpty() ? TRIES_IF_REFUSED : TRIES_TO_LEARN); tried++) {
                    Sequence sequence = new Sequence(reference, usable, random, tried % 3);
                    sequence.leadTo(target, null);
                    refusals.putAll(sequence.refusals);
                    for (Reference.Outcome outcome : sequence.outcomes) {
                        seen.get(api.entryOf(outcome.operation.signature)).add(outcome);
                        outcome.operation.signature.changes |= outcome.changed;
                    }
                    sequence.refusals.forEach((entry, reason) -> {
                        if (reason.startsWith("it uses")) leaveOut(entry, reason);
                    });
                }
            }
        }
        for (Api.Entry entry : new ArrayList<>(usable)) {
            if (seen.get(entry).isEmpty()) leaveOut(entry, refusals.getOrDefault(entry, "no object was found to call it on"));
            else chooseEffect(entry, seen.get(entry));
        }
        // Nothing would show whether such an object was made well, and a student may forbid making one.
        usable.removeIf(entry -> entry.isConstructor() && entry.parameters.length == 0 && api.entries.stream().noneMatch(other -> !other.isConstructor()
                && ((!other.signature.isStatic && other.owner.isAssignableFrom(entry.owner))
                        || Types.classesIn(void.class, other.parameters).stream().anyMatch(type -> type != Object.class && type.isAssignableFrom(entry.owner)))));
        List<Api.Entry> accessors = new ArrayList<>(usable);
        accessors.removeIf(entry -> entry.parameters.length > 0 || entry.signature.isStatic || entry.isConstructor() || entry.signature.changes
                || entry.signature.effect != Signature.Effect.RESULT || refusals.containsKey(entry) || seen.get(entry).stream().anyMatch(one -> !one.thrown.isEmpty()));
        for (Api.Entry entry : usable) {
            Class<?> made = Types.erased(entry.result);
            // An object that a student's class makes is put in a variable, where each of its members answers for itself.
            if (entry.isConstructor() || (api.classes.contains(made) && api.isStudents(made))) continue;
            boolean showsArguments = entry.result == void.class || entry.signature.comparedArguments != 0;
            addAccessors(entry.signature, showsArguments ? Types.classesIn(entry.result, entry.parameters) : Types.classesIn(entry.result), accessors);
        }
        for (Api.Entry entry : usable) {
            if (SortedInput.isMentioned(entry)) new SortedInput(reference, entry, callsOf(entry, random)).settle(notes);
            if (entry.isChecked && Contracts.mayBind(entry)) new Contracts(reference, entry, callsOf(entry, random), notes).settle();
        }
    }

    /** Sequences that end in a call of it. */
    private List<List<Reference.Outcome>> callsOf(Api.Entry target, Random random) throws ReflectiveOperationException {
        List<List<Reference.Outcome>> calls = new ArrayList<>();
        for (int tried = 0; tried < (Sequence.standsAlone(target, usable) ? 4 : 1) * TRIES_FOR_CONTRACTS; tried++) {
            Sequence sequence = new Sequence(reference, usable, random, 1 + tried % 2);
            sequence.leadTo(target, null);
            int end = sequence.outcomes.size();
            while (end > 0 && sequence.outcomes.get(end - 1).operation.signature != target.signature) end--;
            if (end > 0) calls.add(sequence.outcomes.subList(0, end));
        }
        return calls;
    }

    private void addAccessors(Signature signature, Set<Class<?>> types, List<Api.Entry> accessors) {
        for (Api.Entry accessor : accessors) {
            Set<Class<?>> inner = Types.classesIn(accessor.result);
            // One such as negated() would make new objects without end.
            boolean makesOwn = !accessor.signature.isField && inner.contains(accessor.owner) && api.isStudents(accessor.owner);
            if (makesOwn || types.stream().noneMatch(type -> !type.isEnum() && accessor.owner.isAssignableFrom(type))
                    || signature.accessors.contains(accessor.signature)) continue;
            signature.accessors.add(accessor.signature);
            addAccessors(signature, inner, accessors);
        }
    }

    /** Only what a method is there for is compared: a median need not sort its array, nor a withdrawal complain in the same words. */
    private void chooseEffect(Api.Entry entry, List<Reference.Outcome> seen) {
        boolean prints = seen.stream().anyMatch(outcome -> outcome.printed);
        long changed = seen.stream().mapToLong(outcome -> outcome.changedArguments).reduce(0, (one, other) -> one | other);
        boolean changesArguments = changed != 0;
        if (entry.result == void.class && changesArguments) entry.signature.effect = Signature.Effect.ARGUMENTS;
        else if (entry.result == void.class && prints && !entry.signature.changes) entry.signature.effect = Signature.Effect.OUTPUT;
        else if (entry.result != void.class) chooseComparedArguments(entry, changed, seen.get(0).operation);
        if (prints) notes.remark(entry, entry.signature.effect == Signature.Effect.OUTPUT ? "must print what yours does" : "prints, and that is not compared");
    }

    private void chooseComparedArguments(Api.Entry entry, long changed, Operation call) {
        Signature signature = entry.signature;
        // Where it makes or changes an object, its comment is likely to be about that.
        if (changed != 0 && entry.promises.contains(Promise.CHANGES_ARGUMENT) && !entry.isConstructor() && !signature.changes) {
            signature.comparedArguments = changed;
            signature.givesLength = entry.promises.contains(Promise.GIVES_LENGTH);
            notes.remark(entry, "must change its argument as yours does" + (signature.givesLength ? ", up to the length that it returns" : ""));
        } else if (changed != 0) {
            notes.remark(entry, "changes an argument, and only its result is compared");
        } else if (entry.promises.contains(Promise.KEEPS_ARGUMENT) && call.arguments().stream().anyMatch(term -> term.kind.isChangeable())) {
            signature.comparedArguments = -1;
            notes.remark(entry, "must leave its arguments as they are, as its comment says");
        }
    }

    private List<List<Reference.Outcome>> record(List<String> checks, Random random, int count) throws ReflectiveOperationException {
        // A member that is not asked for only sets the stage, so that its answers are not given away.
        List<Api.Entry> stage = new ArrayList<>(usable);
        stage.removeIf(entry -> !checks.isEmpty() && entry.isChecked && !checks.contains(entry.name) && !entry.signature.changes
                && !api.classes.contains(Types.erased(entry.result)));
        List<List<Reference.Outcome>> recorded = new ArrayList<>();
        List<Api.Entry> targets = new ArrayList<>(stage);
        targets.removeIf(entry -> !entry.isChecked || !(checks.isEmpty() || checks.contains(entry.name)));
        for (Api.Entry target : targets) recorded.addAll(casesOf(target, targets, stage, random, count));
        return recorded;
    }

    /** Random ones of growing size, and then any that take a comparison a way that few have taken. */
    private List<List<Reference.Outcome>> casesOf(Api.Entry target, List<Api.Entry> targets, List<Api.Entry> stage, Random random, int count)
            throws ReflectiveOperationException {
        boolean isAlone = Sequence.standsAlone(target, stage);
        // The members of a class are tried in each other's sequences too.
        int wanted = count / (isAlone ? 1 : (int) Math.min(4, targets.stream().filter(entry -> entry.owner == target.owner).count())) + 1;
        List<List<Reference.Outcome>> cases = new ArrayList<>();
        Set<String> known = new HashSet<>();
        List<Operation> finds = new ArrayList<>();
        Novelty novelty = new Novelty(isAlone ? 4 : 1);
        for (int tried = 0; tried < wanted * (isAlone ? 50 : 6) || (cases.isEmpty() && tried < 10 * TRIES_IF_REFUSED); tried++) {
            boolean isWanted = cases.size() < wanted;
            Sequence sequence = new Sequence(reference, stage, random, isWanted && tried < 4 * wanted ? 4 * cases.size() / wanted : random.nextInt(4));
            sequence.leadTo(target, tried > wanted && !finds.isEmpty() && random.nextBoolean() ? finds.get(random.nextInt(finds.size())) : null);
            List<Operation> operations = sequence.operations();
            if (operations.stream().noneMatch(one -> one.signature == target.signature) || !(isWanted || novelty.isIn(sequence.outcomes))
                    || !known.add(operations.toString())) continue;
            if (isAlone && novelty.isIn(sequence.outcomes)) {
                finds.add(operations.get(0));
                Operation least = leastLike(sequence.outcomes.get(0), novelty.newIn(sequence.outcomes), target);
                if (known.add(List.of(least).toString())) {
                    finds.add(least);
                    cases.add(reference.record(List.of(least)));
                }
            }
            novelty.add(sequence.outcomes);
            cases.add(reference.record(operations));
            noteWhatWasSeen(operations, cases.get(cases.size() - 1));
        }
        return cases;
    }

    /** The smallest input that still has one of these features, in which nothing else hides what that feature does. */
    private Operation leastLike(Reference.Outcome found, Set<Integer> features, Api.Entry entry) throws ReflectiveOperationException {
        Operation least = found.operation;
        int triesLeft = TRIES_TO_SHRINK;
        for (int place = 0; place < least.terms.size(); place++) {
            for (Iterator<Term> smaller = least.terms.get(place).smaller().iterator(); smaller.hasNext() && triesLeft-- > 0; ) {
                List<Term> terms = new ArrayList<>(least.terms);
                terms.set(place, smaller.next());
                Operation other = least.with(terms);
                if (!Sequence.isAllowed(other, entry) || Collections.disjoint(features, Novelty.featuresOf(reference.replay(List.of(other))))) continue;
                least = other;
                smaller = terms.get(place).smaller().iterator();
            }
        }
        return least;
    }

    private void noteWhatWasSeen(List<Operation> operations, List<Reference.Outcome> outcomes) {
        String varies = "is not judged where rounding or the order of a hash table decides its result";
        if (outcomes.size() < operations.size() && operations.get(outcomes.size()).ordered == 0) notes.remark(api.entryOf(operations.get(outcomes.size()).signature), varies);
        for (Reference.Outcome outcome : outcomes) {
            Api.Entry entry = api.entryOf(outcome.operation.signature);
            if (!outcome.thrown.isEmpty() && !entry.promised.contains(outcome.thrown)) notes.remark(entry, "must throw " + outcome.thrown + " where yours does, which its Javadoc does not say");
            if (outcome.isTied) notes.remark(entry, "may break ties in any way; if only yours is right, say which in its comment, such as the first");
            else if (outcome.operation.ordered != -1) notes.remark(entry, outcome.isJudged ? "may give its elements in any order, where a hash table decides it" : varies);
        }
    }

    private byte[] encoded(List<List<Reference.Outcome>> sequences, boolean isSurvey) throws ReflectiveOperationException {
        Wire.Writer writer = new Wire.Writer();
        Recording.write(api, usable, sequences, writer);
        StrictReading.write(reference, isSurvey ? List.of() : sequences, writer);
        writer.texts(api.unchecked.entrySet().stream().map(one -> one.getKey() + ": " + one.getValue()).collect(Collectors.toList()));
        notes.write(writer);
        writer.texts(api.faults);
        return writer.toByteArray();
    }
}
