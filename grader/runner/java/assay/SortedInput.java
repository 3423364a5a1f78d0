package assay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Decides whether a member is given only sorted lists, by its comment and by what the reference makes of others. */
final class SortedInput {
    private final Reference reference;
    private final Api.Entry entry;
    /** Each ends in a call of the member. */
    private final List<List<Reference.Outcome>> calls;

    SortedInput(Reference reference, Api.Entry entry, List<List<Reference.Outcome>> calls) {
        this.reference = reference;
        this.entry = entry;
        this.calls = calls;
    }

    static boolean isMentioned(Api.Entry entry) {
        return entry.says(Promise.TAKES_SORTED, Promise.HINTS_SORTED, Promise.UNCLEAR_SORTED);
    }

    void settle(Notes notes) throws ReflectiveOperationException {
        List<Term> lists = calls.stream().flatMap(call -> Ties.lastOf(call).operation.arguments().stream())
                .filter(term -> term.kind.isList() && !term.parts.isEmpty()).collect(Collectors.toList());
        if (lists.isEmpty()) return;
        boolean canSort = lists.stream().allMatch(list -> Domain.covers(list.parts.get(0).kind));
        if (!entry.says(Promise.TAKES_SORTED) && (entry.says(Promise.TAKES_UNSORTED) || (entry.says(Promise.CALLS_SORT) && isBlindToOrder()))) {
            notes.remark(entry, "is also given unsorted input; if it should not be, say \"The input is sorted\" in its comment");
        } else if (canSort && (entry.says(Promise.TAKES_SORTED) || (entry.says(Promise.HINTS_SORTED) && !isBlindToOrder()))) {
            entry.signature.takesSorted = true;
            notes.remark(entry, "is given only input in ascending order; if it should not be, say \"The input need not be sorted\" in its comment instead");
        } else if (!refusesOtherOrders()) {
            notes.ask(entry, "its comment may mean that its input is sorted", canSort
                    ? Notes.either("The input is sorted", "The input need not be sorted") + ", or assert any order but ascending"
                    : "assert that in reference/, or say \"The input need not be sorted\" in its comment instead");
        }
    }

    /** Null if the reference refuses the call with its lists so arranged. */
    private String resultWith(List<Reference.Outcome> call, UnaryOperator<Term> arrange) throws ReflectiveOperationException {
        List<Operation> operations = call.stream().map(outcome -> outcome.operation).collect(Collectors.toList());
        Operation last = operations.remove(operations.size() - 1);
        operations.add(last.with(last.terms.stream().map(term -> term.kind.isList() ? arrange.apply(term) : term).collect(Collectors.toList())));
        List<Reference.Outcome> again = reference.replay(operations);
        if (again.size() < operations.size()) return null;
        String result = Ties.lastOf(again).thrown + Ties.lastOf(again).result;
        // Arguments that the member must leave unchanged are cut from the result, as they would differ just by being rearranged.
        return entry.signature.comparedArguments == -1 ? result.split(Operation.LEAVING)[0] : result;
    }

    private static Term backwards(Term list) {
        List<Term> parts = new ArrayList<>(list.parts);
        Collections.reverse(parts);
        return new Term(list.kind, list.text, parts);
    }

    private boolean isBlindToOrder() throws ReflectiveOperationException {
        for (List<Reference.Outcome> call : calls) {
            String sorted = resultWith(call, Term::sorted);
            for (String other : new String[] {resultWith(call, list -> list), resultWith(call, SortedInput::backwards)}) {
                if (sorted != null && (other == null || !Description.areAlike(sorted, other))) return false;
            }
        }
        return true;
    }

    /** Whether the reference refuses most calls with their lists reversed, as it does if it asserts their order. */
    private boolean refusesOtherOrders() throws ReflectiveOperationException {
        int balance = 0;
        for (List<Reference.Outcome> call : calls) {
            if (Ties.lastOf(call).operation.arguments().stream().allMatch(term -> !term.kind.isList() || backwards(term).toString().equals(term.toString()))) continue;
            balance += resultWith(call, SortedInput::backwards) == null ? 1 : -1;
        }
        return balance > 0;
    }
}
