package assay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the last call of a sequence may choose among: the elements of an argument, or what its object was given. */
final class Candidates {
    /** Each as a result would show it, or as the name of its variable. */
    final List<String> keys = new ArrayList<>();

    /** The sequence's last operation, after the earlier ones that it depends on. */
    private final List<Operation> operations = new ArrayList<>();
    /** The operation and its term that hold the elements; -1 if they were added one by one. */
    private int holder = -1;
    private int place;
    private final List<Term> elements = new ArrayList<>();

    Candidates(List<Reference.Outcome> sequence) throws ReflectiveOperationException {
        Operation asked = sequence.get(sequence.size() - 1).operation;
        // A call that changed nothing and returned a known object is dropped; later calls use that object's first name.
        Map<String, String> firstNames = new HashMap<>();
        for (Reference.Outcome outcome : sequence) {
            Operation operation = outcome.operation;
            boolean isNeeded = outcome.changed || operation == asked;
            if (!isNeeded && outcome.holder != null) firstNames.put(operation.variable, outcome.holder);
            else if (isNeeded || !operation.variable.isEmpty()) operations.add(withTerms(operation, renamed(operation.terms, firstNames)));
        }
        Operation last = operations.get(operations.size() - 1);
        boolean isAsked = last.hasReceiver() && last.terms.get(0).kind == Term.Kind.VARIABLE;
        if (!takeElementsOf(operations.size() - 1, !isAsked) && isAsked) {
            for (int at = 0; at < operations.size() - 1; at++) {
                if (operations.get(at).variable.equals(last.terms.get(0).text)) takeElementsOf(at, false);
                if (holder < 0 && feeds(operations.get(at))) elements.addAll(operations.get(at).arguments());
            }
        }
        for (Term element : elements) keys.add(keyOf(element));
    }

    private static List<Term> renamed(List<Term> terms, Map<String, String> names) {
        return terms.stream().map(term -> new Term(term.kind, term.kind == Term.Kind.VARIABLE ? names.getOrDefault(term.text, term.text) : term.text,
                renamed(term.parts, names))).collect(Collectors.toList());
    }

    private static Operation withTerms(Operation operation, List<Term> terms) {
        Operation other = operation.with(terms);
        other.ordered = operation.ordered;
        return other;
    }

    /** Empty unless they are the characters of a text. */
    String text() {
        return areListed() && operations.get(holder).terms.get(place).kind.isText() ? operations.get(holder).terms.get(place).text : "";
    }

    static String keyOf(Term term) throws ReflectiveOperationException {
        return term.kind == Term.Kind.VARIABLE ? term.text : new Description(List.of()).of(term.evaluate(Operation.VARIABLES), -1);
    }

    /** Takes the candidates from that operation's first list, or else from its first text. False if it has neither. */
    private boolean takeElementsOf(int index, boolean mayBeText) {
        List<Term> terms = operations.get(index).terms;
        place = IntStream.range(0, terms.size()).filter(at -> terms.get(at).kind.isList()).findFirst()
                .orElse(IntStream.range(0, terms.size()).filter(at -> mayBeText && terms.get(at).kind.isText()).findFirst().orElse(-1));
        if (place < 0) return false;
        holder = index;
        elements.addAll(terms.get(place).parts);
        for (char character : terms.get(place).kind.isText() ? terms.get(place).text.toCharArray() : new char[0]) elements.add(new Term(Term.Kind.CHAR, character));
        return true;
    }

    boolean areListed() {
        return holder >= 0;
    }

    boolean areOfArgument() {
        return holder == operations.size() - 1;
    }

    /** Whether it may put something into the object that the last call asks. */
    private boolean feeds(Operation operation) {
        return operation.hasReceiver() && operation.variable.isEmpty() && !operation.arguments().isEmpty()
                && operation.terms.get(0).text.equals(operations.get(operations.size() - 1).terms.get(0).text);
    }

    /** The calls that gave the object its candidates one by one. */
    List<List<Operation>> feedsByMember() {
        Map<Signature, List<Operation>> all = new LinkedHashMap<>();
        for (Operation operation : operations.subList(0, areListed() ? 0 : operations.size() - 1)) {
            if (feeds(operation)) all.computeIfAbsent(operation.signature, member -> new ArrayList<>()).add(operation);
        }
        return new ArrayList<>(all.values());
    }

    /** The sequence in which nothing but these is done to the object before the last call. */
    List<Operation> fedOnly(List<Operation> feeds) {
        Operation last = operations.get(operations.size() - 1);
        List<Operation> all = new ArrayList<>(operations);
        all.removeIf(operation -> operation.uses().contains(last.terms.get(0).text));
        all.addAll(feeds);
        all.add(last);
        return all;
    }

    /** The sequence with its candidates in other orders, backwards first, and their keys in each. */
    Map<List<Operation>, List<String>> arrangements(String chosen) {
        Map<List<Operation>, List<String>> all = new LinkedHashMap<>();
        if (areListed()) {
            for (List<Integer> order : orders()) all.put(arranged(order), order.stream().map(keys::get).collect(Collectors.toList()));
        } else {
            all.put(fedBackwards(), keys);
            Term element = keys.contains(chosen) ? elements.get(keys.indexOf(chosen)) : null;
            if (element != null) all.put(fedApart(element, true), keys);
            // Added first, the element may go in an earlier removal, which looks like a tie. So this order is tried only for objects.
            if (element != null && element.kind == Term.Kind.VARIABLE) all.put(fedApart(element, false), keys);
        }
        return all;
    }

    /** As indices: backwards, and with the copies of each element at either end. */
    private Set<List<Integer>> orders() {
        List<Integer> given = IntStream.range(0, keys.size()).boxed().collect(Collectors.toList());
        List<Integer> backwards = new ArrayList<>(given);
        Collections.reverse(backwards);
        Set<List<Integer>> orders = new LinkedHashSet<>(List.of(backwards));
        for (String key : new LinkedHashSet<>(keys)) {
            for (boolean isLast : new boolean[] {false, true}) {
                List<Integer> order = new ArrayList<>(given);
                order.sort(Comparator.comparing(at -> keys.get(at).equals(key) == isLast));
                orders.add(order);
            }
        }
        return orders;
    }

    private List<Operation> arranged(List<Integer> order) {
        List<Term> parts = order.stream().map(elements::get).collect(Collectors.toList());
        List<Term> terms = new ArrayList<>(operations.get(holder).terms);
        Term whole = terms.get(place);
        terms.set(place, whole.kind.isText() ? new Term(whole.kind, parts.stream().map(part -> part.text).collect(Collectors.joining()))
                : new Term(whole.kind, whole.text, parts));
        List<Operation> all = new ArrayList<>(operations);
        all.set(holder, withTerms(operations.get(holder), terms));
        return all;
    }

    /** With the calls that gave the object this element after all others, or before all others that use the object. */
    private List<Operation> fedApart(Term element, boolean isLast) {
        Operation last = operations.get(operations.size() - 1);
        List<Operation> all = new ArrayList<>();
        List<Operation> later = new ArrayList<>();
        for (Operation operation : operations.subList(0, operations.size() - 1)) {
            boolean givesIt = feeds(operation) && operation.arguments().stream().anyMatch(term -> term.toString().equals(element.toString()));
            (isLast == givesIt && operation.uses().contains(last.terms.get(0).text) ? later : all).add(operation);
        }
        all.addAll(later);
        all.add(last);
        return all;
    }

    /** The sequence with each run of adding calls reversed. None moves past another use of the object, such as a removal. */
    private List<Operation> fedBackwards() {
        Operation last = operations.get(operations.size() - 1);
        List<Operation> all = new ArrayList<>();
        List<Operation> run = new ArrayList<>();
        for (Operation operation : operations) {
            boolean isFeed = operation != last && feeds(operation);
            if (isFeed ? !run.isEmpty() && run.get(0).signature != operation.signature : operation.uses().contains(last.terms.get(0).text)) {
                all.addAll(run);
                run.clear();
            }
            if (isFeed) run.add(0, operation);
            else all.add(operation);
        }
        return all;
    }
}
