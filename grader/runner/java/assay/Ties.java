package assay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds where several results are right. If a member's choice mostly stays the same when its candidates come in another order,
 * then where it does not, they tie.
 */
final class Ties {
    /** What a member's result is of its candidates. */
    enum Choice { NONE, INDEX, COMMONEST, ELEMENT, ORDER, SUBSTRING }

    /** Among fewer candidates, any member may seem blind to their order. */
    private static final int TELLING = 3;
    private static final int LEAST_WITNESSES = 2;
    private static final int CALLS_PER_WITNESS = 8;

    private final Reference reference;

    Ties(Reference reference) {
        this.reference = reference;
    }

    static Reference.Outcome lastOf(List<Reference.Outcome> sequence) {
        return sequence.get(sequence.size() - 1);
    }

    private static String chosenBy(Reference.Outcome outcome) {
        return outcome.holder != null ? outcome.holder : outcome.result.replaceAll("^Optional\\[(.*)]$", "$1");
    }

    private static int indexIn(Reference.Outcome outcome) {
        return chosenBy(outcome).matches("\\d{1,9}") ? Integer.parseInt(chosenBy(outcome)) : -1;
    }

    /** Each of {@code calls} ends in a call of the member. */
    Choice choiceOf(Api.Entry entry, List<List<Reference.Outcome>> calls) throws ReflectiveOperationException {
        Signature signature = entry.signature;
        Class<?> result = Types.erased(entry.result);
        if (entry.isConstructor() || signature.isField || signature.comparedArguments != 0
                || !(signature.effect == Signature.Effect.RESULT || signature.effect == Signature.Effect.ARGUMENTS)) return Choice.NONE;
        Map<Reference.Outcome, Candidates> seen = new LinkedHashMap<>();
        for (List<Reference.Outcome> call : calls) {
            Candidates candidates = new Candidates(call);
            // What an object was given last may well be meant to win, as in a map.
            boolean mayTie = candidates.areOfArgument() || (entry.promises.contains(Promise.PICKS)
                    && (candidates.areListed() || entry.parameters.length == 0 || lastOf(call).holder != null));
            if (mayTie && lastOf(call).thrown.isEmpty() && !candidates.keys.isEmpty()) seen.put(lastOf(call), candidates);
        }
        if (result == void.class || result.isArray() || List.class.isAssignableFrom(result)) return isBorneOut(Choice.ORDER, seen) ? Choice.ORDER : Choice.NONE;
        if (result == String.class && entry.promises.contains(Promise.PICKS) && picksSubstring(seen)) return Choice.SUBSTRING;
        if (goesByArrival(seen)) return Choice.NONE;
        boolean isIndex = true;
        boolean isCommonest = !seen.isEmpty();
        Set<String> strangers = new HashSet<>();
        for (Map.Entry<Reference.Outcome, Candidates> one : seen.entrySet()) {
            List<String> keys = one.getValue().keys;
            int copies = Collections.frequency(keys, chosenBy(one.getKey()));
            isIndex &= one.getValue().areListed() && indexIn(one.getKey()) < keys.size();
            isCommonest &= one.getValue().areListed() && keys.stream().allMatch(key -> Collections.frequency(keys, key) <= copies);
            if (copies == 0) strangers.add(chosenBy(one.getKey()));
        }
        if (isIndex && isBorneOut(Choice.INDEX, seen)) return Choice.INDEX;
        // A search among objects seldom finds anything by chance, so its words must do for witnesses.
        boolean isSearch = entry.promises.contains(Promise.PICKS) && entry.parameters.length > 0 && !signature.isStatic
                && Types.classesIn(entry.result).stream().anyMatch(type -> !type.isEnum() && reference.api.classes.contains(type));
        // One that is no candidate may stand for none.
        return strangers.size() > 1 || !(isSearch || isBorneOut(Choice.ELEMENT, seen)) ? Choice.NONE : isCommonest ? Choice.COMMONEST : Choice.ELEMENT;
    }

    /** Whether it chooses, as a queue or a stack does, by when its object was given each candidate and not by what they are. */
    private boolean goesByArrival(Map<Reference.Outcome, Candidates> seen) throws ReflectiveOperationException {
        int turned = 0;
        int witnesses = 0;
        for (Candidates candidates : seen.values()) {
            for (List<Operation> feeds : candidates.feedsByMember()) {
                String forwards = chosenAfter(feeds, candidates);
                Collections.reverse(feeds);
                String backwards = chosenAfter(feeds, candidates);
                if (!candidates.keys.contains(forwards) || !candidates.keys.contains(backwards)) continue;
                if (!forwards.equals(backwards)) turned++;
                else if (!gives(feeds.get(0), forwards) || !gives(feeds.get(feeds.size() - 1), forwards)) witnesses += givesAny(feeds, forwards) ? 1 : 0;
            }
        }
        return turned >= LEAST_WITNESSES && witnesses * CALLS_PER_WITNESS < turned;
    }

    private static boolean gives(Operation feed, String key) throws ReflectiveOperationException {
        for (Term term : feed.arguments()) {
            if (Candidates.keyOf(term).equals(key)) return true;
        }
        return false;
    }

    private static boolean givesAny(List<Operation> feeds, String key) throws ReflectiveOperationException {
        for (Operation feed : feeds) {
            if (gives(feed, key)) return true;
        }
        return false;
    }

    private String chosenAfter(List<Operation> feeds, Candidates candidates) throws ReflectiveOperationException {
        List<Operation> operations = candidates.fedOnly(feeds);
        List<Reference.Outcome> outcomes = reference.replay(operations);
        return outcomes.size() < operations.size() || !lastOf(outcomes).thrown.isEmpty() ? "" : chosenBy(lastOf(outcomes));
    }

    private static String textOf(Reference.Outcome outcome) {
        return outcome.result.startsWith("\"") ? outcome.result.substring(1, outcome.result.length() - 1) : "";
    }

    /** What it picks from the text read backwards, turned round again. */
    private String pickedBackwards(Candidates candidates) throws ReflectiveOperationException {
        List<Operation> operations = candidates.arrangements("").keySet().iterator().next();
        List<Reference.Outcome> outcomes = reference.replay(operations);
        return outcomes.size() < operations.size() ? "" : new StringBuilder(textOf(lastOf(outcomes))).reverse().toString();
    }

    private boolean picksSubstring(Map<Reference.Outcome, Candidates> seen) throws ReflectiveOperationException {
        int witnesses = 0;
        for (Map.Entry<Reference.Outcome, Candidates> one : seen.entrySet()) {
            String picked = textOf(one.getKey());
            String whole = one.getValue().text();
            if (!Spelling.of(whole).toLowerCase(Locale.ROOT).contains(picked.toLowerCase(Locale.ROOT))) return false;
            if (picked.length() > 1 && picked.length() < whole.length() && picked.equals(pickedBackwards(one.getValue()))) witnesses++;
        }
        return witnesses >= LEAST_WITNESSES;
    }

    private void openSubstring(Reference.Outcome outcome, Candidates candidates) throws ReflectiveOperationException {
        String other = pickedBackwards(candidates);
        outcome.isTied = other.length() == textOf(outcome).length() && !other.equals(textOf(outcome));
        outcome.isJudged = !outcome.isTied;
    }

    private boolean isBorneOut(Choice choice, Map<Reference.Outcome, Candidates> seen) throws ReflectiveOperationException {
        int telling = 0;
        int witnesses = 0;
        for (Map.Entry<Reference.Outcome, Candidates> one : seen.entrySet()) {
            Reference.Outcome outcome = one.getKey();
            List<String> keys = one.getValue().keys;
            boolean chooses = choice == Choice.INDEX ? indexIn(outcome) >= 0 : choice == Choice.ELEMENT ? keys.contains(chosenBy(outcome))
                    : new HashSet<>(List.of(outcome.result.split("[^\\w.]+"))).size() > TELLING;
            if (!chooses || new HashSet<>(keys).size() < TELLING) continue;
            telling++;
            boolean isFound = false;
            // A binary search finds nothing in another order.
            for (Term term : choice == Choice.INDEX ? outcome.operation.arguments() : List.<Term>of()) {
                isFound |= Candidates.keyOf(term).equals(keys.get(indexIn(outcome)));
            }
            if (isFound || Set.of(keyOf(choice, outcome, keys)).equals(choicesInOtherOrders(choice, outcome, one.getValue(), 2))) witnesses++;
        }
        return witnesses >= LEAST_WITNESSES && witnesses * CALLS_PER_WITNESS >= telling;
    }

    private static String keyOf(Choice choice, Reference.Outcome outcome, List<String> keys) {
        if (choice != Choice.INDEX) return choice == Choice.ORDER ? outcome.result : chosenBy(outcome);
        return indexIn(outcome) < 0 || indexIn(outcome) >= keys.size() ? "" : keys.get(indexIn(outcome));
    }

    private Set<String> choicesInOtherOrders(Choice choice, Reference.Outcome outcome, Candidates candidates, int most)
            throws ReflectiveOperationException {
        Set<String> found = new TreeSet<>();
        for (Map.Entry<List<Operation>, List<String>> arranged : candidates.arrangements(chosenBy(outcome)).entrySet()) {
            List<Operation> operations = arranged.getKey();
            List<Reference.Outcome> outcomes = reference.replay(operations);
            if (outcomes.size() < operations.size() || !lastOf(outcomes).thrown.isEmpty()) continue;
            found.add(keyOf(choice, lastOf(outcomes), arranged.getValue()));
            if (found.size() == most) break;
        }
        return found;
    }

    /** With the other right results of each call. It ends at a tie that later calls depend on. */
    List<Reference.Outcome> leftOpenIn(List<Reference.Outcome> sequence) throws ReflectiveOperationException {
        for (int at = 0; at < sequence.size(); at++) {
            Reference.Outcome outcome = sequence.get(at);
            Operation operation = outcome.operation;
            if (operation.signature.choice == Choice.NONE || !outcome.isJudged || !outcome.thrown.isEmpty()) continue;
            Candidates candidates = new Candidates(sequence.subList(0, at + 1));
            if (candidates.keys.isEmpty()) continue;
            if (operation.signature.choice == Choice.ORDER) openOrder(sequence.subList(0, at + 1), candidates);
            else if (operation.signature.choice == Choice.SUBSTRING) openSubstring(outcome, candidates);
            else openChoice(outcome, candidates);
            if (outcome.isTied && (operation.signature.changes || !operation.variable.isEmpty())) return sequence.subList(0, at + 1);
        }
        return sequence;
    }

    private boolean isOrderOpen(Reference.Outcome outcome, Candidates candidates) throws ReflectiveOperationException {
        return choicesInOtherOrders(Choice.ORDER, outcome, candidates, 2).stream().anyMatch(other -> !Description.areAlike(outcome.result, other));
    }

    private void openOrder(List<Reference.Outcome> sequence, Candidates candidates) throws ReflectiveOperationException {
        Reference.Outcome outcome = lastOf(sequence);
        outcome.isTied = isOrderOpen(outcome, candidates);
        if (!outcome.isTied) return;
        outcome.operation.ordered &= -2;
        List<Operation> operations = new ArrayList<>();
        for (Reference.Outcome one : sequence) operations.add(one.operation);
        outcome.result = lastOf(reference.replay(operations)).result;
        outcome.isJudged = !isOrderOpen(outcome, new Candidates(sequence));
    }

    private void openChoice(Reference.Outcome outcome, Candidates candidates) throws ReflectiveOperationException {
        Choice choice = outcome.operation.signature.choice;
        List<String> keys = candidates.keys;
        String chosen = keyOf(choice, outcome, keys);
        if (!keys.contains(chosen)) return;
        Set<String> tied = choicesInOtherOrders(choice, outcome, candidates, Integer.MAX_VALUE);
        tied.add(chosen);
        Set<String> others = new TreeSet<>();
        for (int at = 0; at < keys.size(); at++) {
            boolean isAsCommon = choice == Choice.COMMONEST && Collections.frequency(keys, keys.get(at)) == Collections.frequency(keys, chosen);
            if (isAsCommon || tied.contains(keys.get(at))) others.add(choice == Choice.INDEX ? String.valueOf(at) : keys.get(at));
        }
        others.remove(chosenBy(outcome));
        outcome.isTied = !others.isEmpty();
        if (outcome.isTied && (outcome.holder != null || !candidates.areListed())) outcome.isJudged = false;
        outcome.alternatives = new ArrayList<>();
        for (String other : others) outcome.alternatives.add(outcome.result.startsWith("Optional[") ? "Optional[" + other + "]" : other);
    }
}
