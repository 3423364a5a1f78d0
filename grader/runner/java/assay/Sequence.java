package assay;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * A random sequence of operations that leads up to one member. It is performed on the reference as it grows, which keeps out
 * what breaks a precondition. Each uses only some of the other members, so that a fault in one leaves sequences for the rest.
 */
final class Sequence {
    private static final int ATTEMPTS = 6;
    private static final int DEEPEST = 4;
    private static final int LONGEST = 120;

    final List<Reference.Outcome> outcomes = new ArrayList<>();
    /** The last reason for which each member could not be used. */
    final Map<Api.Entry, String> refusals = new HashMap<>();

    private final Reference reference;
    private final Random random;
    private final Literals literals;
    private final Arguments arguments;
    private final List<Api.Entry> usable;
    /** The members that this sequence uses. One that is listed more often is likelier to be called. */
    private final List<Api.Entry> chosen = new ArrayList<>();
    /** By their declared classes, as a student may return another subclass. */
    private final Map<String, Class<?>> variables = new LinkedHashMap<>();
    private int depth;
    private boolean isOver;

    Sequence(Reference reference, List<Api.Entry> usable, Random random, int scale) throws ReflectiveOperationException {
        this.reference = reference;
        this.usable = usable;
        this.random = random;
        literals = new Literals(random, scale);
        arguments = new Arguments(random, literals, this::objectOf);
        int share = random.nextInt(3) == 0 ? 9 : 6;
        for (Api.Entry entry : usable) {
            int weight = random.nextInt(10) >= share ? 0 : entry.signature.changes ? 2 + random.nextInt(3) * random.nextInt(5) : 1;
            for (; weight > 0; weight--) chosen.add(entry);
        }
        reference.begin();
    }

    List<Operation> operations() {
        return outcomes.stream().map(outcome -> outcome.operation).collect(Collectors.toList());
    }

    /** Whether calls of it have anything to do with other calls. */
    static boolean standsAlone(Api.Entry entry, List<Api.Entry> usable) {
        return entry.signature.isStatic && Types.classesIn(entry.result, entry.parameters).stream().noneMatch(Sequence::isOwn)
                && !(Student.program.hasMutableStatics() && usable.stream().anyMatch(other -> other.signature.changes && other.owner == entry.owner));
    }

    private static boolean isOwn(Class<?> type) {
        return Student.program.holds(type.getName()) && !type.isEnum();
    }

    /** {@code earlier} is a call of a member that stands alone, to be changed a little; it may be null. */
    void leadTo(Api.Entry target, Operation earlier) {
        if (earlier != null && !earlier.terms.isEmpty()) {
            favourConstantsOf(target);
            List<Term> terms = new ArrayList<>(earlier.terms);
            int at = random.nextInt(terms.size());
            terms.set(at, literals.near(terms.get(at)));
            if (isAllowed(earlier.with(terms), target)) perform(earlier.with(terms), target);
            return;
        }
        if (standsAlone(target, usable)) {
            call(target, null);
            return;
        }
        Term subject = null;
        try {
            if (!target.signature.isStatic && !target.isConstructor()) subject = receiverOf(target);
        } catch (Arguments.Unfit none) {
            refusals.put(target, none.getMessage());
            return;
        }
        chosen.add(target);
        if (subject != null && literals.scale > 1 && random.nextInt(3) == 0) fill(target, subject);
        for (int left = random.nextInt(new int[] {3, 8, 16, 48}[literals.scale]); left > 0; left--) wander(target, subject);
        for (int left = 1 + random.nextInt(literals.scale * literals.scale + 1); left > 0; left--) {
            callAndLook(target, subject);
            if (left > 1 && random.nextBoolean()) wander(target, subject);
        }
        // Drain the object with a member such as pop, as some of its contents show in no other way.
        Api.Entry taker = chosen.get(random.nextInt(chosen.size()));
        if (!taker.signature.changes || taker.parameters.length > 0 || subject == null || !appliesTo(taker, classOf(subject))) return;
        for (int left = literals.length() * literals.scale; left > 0 && call(taker, subject) != null; left--) {
            if (!outcomes.get(outcomes.size() - 1).thrown.isEmpty()) break;
        }
    }

    /** Passes the sizes at which a student's array must grow, which the reference's comparisons do not show. */
    private void fill(Api.Entry target, Term subject) {
        List<Api.Entry> adders = new ArrayList<>(chosen);
        adders.removeIf(entry -> !entry.signature.changes || entry.parameters.length == 0 || !appliesTo(entry, classOf(subject)));
        Api.Entry adder = adders.isEmpty() ? null : literals.oneOf(adders);
        for (int left = 9 + random.nextInt(28); left > 0 && adder != null; left--) {
            call(adder, subject);
            if (!target.signature.changes && !makesVariable(target)) call(target, subject);
        }
    }

    private void wander(Api.Entry target, Term subject) {
        List<String> names = new ArrayList<>(variables.keySet());
        Term receiver = names.isEmpty() || (subject != null && random.nextInt(4) > 0) ? subject : new Term(Term.Kind.VARIABLE, literals.oneOf(names));
        List<Api.Entry> choices = new ArrayList<>(chosen);
        // A second object shows a field that should not be static.
        choices.removeIf(entry -> entry.signature.isStatic || entry.isConstructor()
                ? entry.owner != target.owner || standsAlone(entry, usable) : receiver == null || !appliesTo(entry, classOf(receiver)));
        if (choices.isEmpty()) return;
        Api.Entry entry = literals.oneOf(choices);
        if (random.nextInt(4) == 0) callAndLook(entry, receiver);
        else call(entry, receiver);
    }

    /** Calls the member, and may ask the object the same questions before and after, to show what the call changed. */
    private void callAndLook(Api.Entry entry, Term receiver) {
        boolean hasReceiver = !entry.signature.isStatic && !entry.isConstructor();
        literals.setFocus(entry.signature.changes && random.nextInt(3) > 0);
        List<Operation> questions = entry.signature.changes && random.nextBoolean() ? look(entry.owner, hasReceiver ? receiver : null) : null;
        Operation done = call(entry, receiver);
        if (done != null) lookAfter(done, entry, questions);
        literals.setFocus(false);
    }

    private void lookAfter(Operation done, Api.Entry entry, List<Operation> questions) {
        if (questions != null) {
            for (Operation question : questions) perform(question.with(question.terms), reference.api.entryOf(question.signature));
        }
        List<String> touched = entry.signature.changes ? done.uses() : new ArrayList<>();
        if (questions != null && done.hasReceiver()) touched.remove(done.terms.get(0).text);
        if (variables.containsKey(done.variable)) touched.add(done.variable);
        for (String name : touched.subList(0, Math.min(touched.size(), 3))) look(entry.owner, new Term(Term.Kind.VARIABLE, name));
        if (touched.isEmpty() && questions == null && entry.signature.changes) look(entry.owner, null);
    }

    /** Calls the members that change nothing: those of the object, or if it is null, the class's static ones. */
    private List<Operation> look(Class<?> owner, Term object) {
        List<Operation> asked = new ArrayList<>();
        for (Api.Entry entry : usable) {
            if (entry.signature.changes || entry.isConstructor() || makesVariable(entry) || !chosen.contains(entry)) continue;
            if (object == null ? !entry.signature.isStatic || entry.owner != owner : !appliesTo(entry, classOf(object))) continue;
            Operation done = call(entry, object);
            if (done != null && done.variable.isEmpty()) asked.add(done);
        }
        return asked;
    }

    private Class<?> classOf(Term object) {
        if (object.kind == Term.Kind.VARIABLE) return variables.get(object.text);
        return reference.api.classes.stream().filter(type -> object.text.startsWith(type.getName() + " ")).findAny().orElseThrow();
    }

    /** Whether it is the nearest declaration of that method for objects of this class. */
    private boolean appliesTo(Api.Entry entry, Class<?> type) {
        if (entry.signature.isStatic || entry.isConstructor() || !entry.owner.isAssignableFrom(type)) return false;
        return entry.owner == type || reference.api.entries.stream().noneMatch(other -> other.owner != entry.owner
                && entry.owner.isAssignableFrom(other.owner) && other.owner.isAssignableFrom(type)
                && other.signature.name.equals(entry.signature.name) && other.parameters.length == entry.parameters.length);
    }

    private Term receiverOf(Api.Entry target) {
        if (target.owner.isEnum()) return arguments.of(target.owner, null);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Term made = make(target.owner);
            if (appliesTo(target, classOf(made))) return made;
        }
        throw new Arguments.Unfit(target.owner);
    }

    private Term objectOf(Class<?> type) {
        List<String> names = new ArrayList<>(variables.keySet());
        names.removeIf(name -> !type.isAssignableFrom(variables.get(name)));
        if (!names.isEmpty() && (depth > 2 || random.nextInt(names.size() + 2) >= 2)) return new Term(Term.Kind.VARIABLE, literals.oneOf(names));
        Term made = make(type);
        if (depth > 1 || made.kind != Term.Kind.VARIABLE) return made;
        List<Api.Entry> changers = new ArrayList<>(chosen);
        changers.removeIf(entry -> !entry.signature.changes || !appliesTo(entry, classOf(made)));
        for (int left = changers.isEmpty() ? 0 : random.nextInt(2 + 2 * literals.scale); left > 0; left--) call(literals.oneOf(changers), made);
        return made;
    }

    private Term make(Class<?> type) {
        List<Api.Entry> makers = new ArrayList<>(usable);
        makers.removeIf(entry -> !isOwn(Types.erased(entry.result)) || !type.isAssignableFrom(Types.erased(entry.result)));
        if (makers.stream().anyMatch(entry -> entry.isConstructor() || entry.signature.isStatic)) {
            makers.removeIf(entry -> !entry.isConstructor() && !entry.signature.isStatic);
        }
        for (int attempt = 0; attempt < ATTEMPTS && !makers.isEmpty() && depth < DEEPEST; attempt++) {
            Operation done = call(literals.oneOf(makers), null);
            if (done != null && variables.containsKey(done.variable)) return new Term(Term.Kind.VARIABLE, done.variable);
        }
        for (Class<?> other : reference.api.classes) {
            if (other.isEnum() && type.isAssignableFrom(other)) return arguments.of(other, null);
        }
        throw new Arguments.Unfit(type);
    }

    private void favourConstantsOf(Api.Entry entry) {
        Map<String, SourceClues.Constants> all = reference.clues.constants;
        SourceClues.Constants own = all.get(entry.signature.owner + "." + entry.signature.name);
        literals.favour(own != null && random.nextBoolean() ? own : all.getOrDefault(reference.clues.files.get(entry.signature.owner), new SourceClues.Constants()));
    }

    private boolean makesVariable(Api.Entry entry) {
        Class<?> made = Types.erased(entry.result);
        return isOwn(made) && (entry.isConstructor() || !entry.signature.isField || reference.api.isStudents(made));
    }

    /** Null if no arguments were found that the reference accepts. */
    private Operation call(Api.Entry entry, Term receiver) {
        depth++;
        try {
            for (int attempt = 0; attempt < (depth > 1 ? 2 : ATTEMPTS) && !isOver; attempt++) {
                Operation operation = operationOf(entry, receiver);
                if (perform(operation, entry)) return operation;
                if (entry.parameters.length == 0) break;
                literals.setFocus(false);
            }
        } catch (Arguments.Unfit none) {
            refusals.put(entry, none.getMessage());
        } finally {
            depth--;
        }
        return null;
    }

    private Operation operationOf(Api.Entry entry, Term receiver) {
        literals.beginCall();
        List<Term> terms = new ArrayList<>();
        if (!entry.signature.isStatic && !entry.isConstructor()) {
            terms.add(receiver != null ? receiver : arguments.of(entry.owner, null));
            arguments.inheritFrom(classOf(terms.get(0)));
        }
        for (int at = 0; at < entry.parameters.length; at++) {
            favourConstantsOf(entry);
            terms.add(argumentOf(entry, at, terms));
        }
        Class<?> made = Types.erased(entry.result);
        if (!makesVariable(entry)) return new Operation(entry.signature, terms, "", "");
        if (!arguments.fitsVariables(entry.result)) throw new Arguments.Unfit(entry.result);
        List<String> types = new ArrayList<>();
        for (Type variable : entry.isConstructor() ? made.getTypeParameters() : new Type[0]) types.add(Types.spell(arguments.resolved(variable)));
        String stem = Character.toLowerCase(made.getSimpleName().charAt(0)) + made.getSimpleName().substring(1);
        long number = 1 + variables.values().stream().filter(type -> type.getSimpleName().equals(made.getSimpleName())).count();
        return new Operation(entry.signature, terms, stem + number, types.isEmpty() ? "" : "<" + String.join(", ", types) + ">");
    }

    private Term argumentOf(Api.Entry entry, int index, List<Term> before) {
        Type type = entry.parameters[index];
        if (entry.signature.declaration.startsWith("boolean equals(Object ") || entry.signature.effect == Signature.Effect.SAME_HASH) {
            int way = random.nextInt(12);
            if (way < 2 && type == Object.class) return way == 0 ? Term.NULL : new Term(Term.Kind.STRING, "text");
            Term twin = way < 7 ? twinOf(before.get(0)) : null;
            return twin != null ? twin : arguments.of(entry.owner, null);
        }
        // The end of a chain of nodes.
        boolean isLink = entry.isConstructor() && Types.erased(type) == entry.owner && entry.parameters.length > 1;
        if (isLink && (depth >= DEEPEST - 1 || random.nextInt(3) == 0)) return Term.NULL;
        Term term = likeEarlier(entry, index, before);
        if (term == null) term = arguments.of(type, entry.domains.get(index));
        List<String> coarser = term.kind == Term.Kind.LAMBDA && entry.promises.contains(Promise.STABLE) ? Lambdas.coarserThan(term.text) : List.of();
        if (!coarser.isEmpty() && random.nextBoolean()) return new Term(term.kind, literals.oneOf(coarser));
        return entry.signature.takesSorted ? term.sorted() : term;
    }

    /** Now and then, what equals an earlier argument or the receiver, or nearly does. Chance would seldom make one. */
    private Term likeEarlier(Api.Entry entry, int index, List<Term> before) {
        Type type = entry.parameters[index];
        int first = before.size() - index;
        for (int at = before.size() - 1; at >= 0; at--) {
            Term earlier = before.get(at);
            boolean isAlike = at < first ? Types.erased(type) == entry.owner && arguments.fitsVariables(type) : entry.parameters[at - first].equals(type);
            boolean isObject = earlier.kind == Term.Kind.VARIABLE;
            if (!isAlike || !(earlier.kind.isContainer() || (isObject && depth == 1)) || random.nextInt(isObject ? 6 : 3) > 0) continue;
            if (isObject) return twinOf(earlier);
            Term term = random.nextInt(3) == 0 ? literals.near(earlier) : earlier;
            if (term.isWellFormed() && (entry.domains.get(index) == null || entry.domains.get(index).allows(term))) return term;
        }
        return null;
    }

    /** Another object that is made and filled as this one was, or nearly so. */
    private Term twinOf(Term object) {
        for (Operation maker : operations()) {
            if (!maker.variable.equals(object.text)) continue;
            List<Term> terms = new ArrayList<>(maker.terms);
            int at = random.nextInt(2 * terms.size() + 1);
            if (at < terms.size()) terms.set(at, literals.near(terms.get(at)));
            Operation twin = new Operation(maker.signature, terms, object.text + "_" + outcomes.size(), maker.typeArguments);
            Api.Entry entry = reference.api.entryOf(maker.signature);
            if (!isAllowed(twin, entry) || !perform(twin, entry) || !variables.containsKey(twin.variable)) continue;
            Term made = new Term(Term.Kind.VARIABLE, twin.variable);
            repeatChanges(object, made);
            return made;
        }
        return null;
    }

    private void repeatChanges(Term object, Term twin) {
        for (Reference.Outcome outcome : new ArrayList<>(outcomes)) {
            Operation change = outcome.operation;
            if (!outcome.changed || !change.hasReceiver() || !change.variable.isEmpty() || !change.terms.get(0).text.equals(object.text)) continue;
            List<Term> terms = new ArrayList<>(change.terms);
            terms.set(0, twin);
            perform(change.with(terms), reference.api.entryOf(change.signature));
        }
    }

    static boolean isAllowed(Operation operation, Api.Entry entry) {
        for (int at = 0; at < entry.domains.size(); at++) {
            Term term = operation.arguments().get(at);
            if (!term.isWellFormed() || (entry.domains.get(at) != null && !entry.domains.get(at).allows(term))) return false;
            if (entry.signature.takesSorted && !term.sorted().parts.equals(term.parts)) return false;
        }
        return true;
    }

    private boolean perform(Operation operation, Api.Entry entry) {
        if (isOver) return false;
        Reference.Outcome outcome;
        try {
            outcome = reference.perform(operation);
        } catch (ReflectiveOperationException unexpected) {
            throw new IllegalStateException(unexpected);
        }
        if (outcome.refusal != null) {
            refusals.put(entry, outcome.refusal);
            isOver = outcome.changed;
            return false;
        }
        outcomes.add(outcome);
        isOver = outcomes.size() >= LONGEST;
        if (Operation.VARIABLES.containsKey(operation.variable)) variables.put(operation.variable, Types.erased(entry.result));
        for (Term term : outcome.changed || !operation.variable.isEmpty() ? operation.arguments() : List.<Term>of()) {
            literals.rememberKey(term);
        }
        // Such as a number that the object gave out, and will be asked about.
        if (entry.signature.changes && entry.result == int.class && outcome.result.matches("-?\\d{1,6}")) literals.rememberKey(new Term(Term.Kind.INT, outcome.result));
        return true;
    }
}
