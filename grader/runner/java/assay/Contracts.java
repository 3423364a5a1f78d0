package assay;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** Decides what is asked of a member besides its result: only what is promised of it, and what the reference is seen to keep to. */
final class Contracts {
    private final Reference reference;
    private final Api.Entry entry;
    /** Each ends in a call of the member. */
    private final List<List<Reference.Outcome>> calls;
    private final Notes notes;

    Contracts(Reference reference, Api.Entry entry, List<List<Reference.Outcome>> calls, Notes notes) {
        this.reference = reference;
        this.entry = entry;
        this.calls = calls;
        this.notes = notes;
    }

    /** False if there is plainly nothing to settle. */
    static boolean mayBind(Api.Entry entry) {
        return entry.says(Promise.COPIES, Promise.UNCLEAR_COPIES, Promise.PICKS, Promise.MAY_TIE, Promise.UNCLEAR_TIES,
                        Promise.ANY_ORDER, Promise.PARTLY_ORDERED, Promise.UNCLEAR_ORDER)
                || Iterator.class.isAssignableFrom(Types.erased(entry.result))
                || (entry.result != boolean.class
                        && (entry.takesContainer() || (entry.signature.isStatic && List.of(entry.parameters).contains(String.class))));
    }

    void settle() throws ReflectiveOperationException {
        Signature signature = entry.signature;
        if (Iterator.class.isAssignableFrom(Types.erased(entry.result))) {
            signature.endsByThrowing = true;
            signature.endsByThrowing = alwaysGives(result -> result.endsWith(Operation.PAST_END + "throws NoSuchElementException"));
            if (signature.endsByThrowing) notes.remark(entry, "must give an iterator that throws NoSuchElementException past its end, as yours does");
        }
        if (entry.says(Promise.COPIES, Promise.UNCLEAR_COPIES) && !entry.says(Promise.MAY_SHARE)) settleCopies();
        boolean isOrderInDoubt = !entry.says(Promise.KEEPS_ORDER) && !settleOrder();
        settleTies();
        // What is said of a sort's order is about its ties.
        if (isOrderInDoubt && !(signature.choice == Ties.Choice.ORDER && entry.says(Promise.FREES_TIES, Promise.PARTLY_ORDERED, Promise.ANY_ORDER))) {
            notes.ask(entry, "its comment may allow another order than yours", entry.says(Promise.UNCLEAR_ORDER)
                    ? Notes.either("Order matters", "The result may be in any order")
                    : "list it under 'without' in rubric.yaml, or say \"Order matters\" in its comment in reference/");
        }
    }

    private void settleCopies() throws ReflectiveOperationException {
        Signature signature = entry.signature;
        if (entry.givesContainer()) copyAsDeeply(depth -> signature.resultCopied = depth);
        if (entry.mayKeepContainer()) copyAsDeeply(depth -> signature.argumentsCopied = depth);
        if (signature.resultCopied + signature.argumentsCopied == 0) return;
        if (entry.says(Promise.COPIES)) {
            notes.remark(entry, "must make a copy, as its comment says");
        } else {
            signature.resultCopied = 0;
            signature.argumentsCopied = 0;
            notes.ask(entry, "its comment, or its class's, may ask for a copy", Notes.either("It makes a copy", "It need not copy"));
        }
    }

    /** False if its comment may free an order that is still compared. */
    private boolean settleOrder() throws ReflectiveOperationException {
        Signature signature = entry.signature;
        if (!entry.says(Promise.ANY_ORDER, Promise.PARTLY_ORDERED, Promise.UNCLEAR_ORDER) || (signature.ordered & 1) == 0) return true;
        boolean isOfArguments = signature.effect == Signature.Effect.ARGUMENTS || signature.comparedArguments > 0;
        if (!isOfArguments && calls.stream().map(call -> Ties.lastOf(call).result).noneMatch(result -> result.startsWith("[") || result.startsWith("{"))) {
            boolean isText = entry.result == String.class || signature.effect == Signature.Effect.OUTPUT;
            return !isText || !entry.says(Promise.ANY_ORDER);
        }
        if (!entry.says(Promise.ANY_ORDER)) return false;
        long argumentsOrdered = signature.argumentsOrdered;
        signature.ordered &= -2;
        if (isOfArguments) signature.argumentsOrdered &= -2;
        // In any order, doing nothing would pass for a rearrangement.
        if (isOfArguments && onlyRearranges()) {
            signature.ordered |= 1;
            signature.argumentsOrdered = argumentsOrdered;
            return false;
        }
        notes.remark(entry, "may give its elements in any order, as its comment says");
        return true;
    }

    private boolean onlyRearranges() throws ReflectiveOperationException {
        for (List<Reference.Outcome> call : calls) {
            List<Reference.Outcome> again = replay(call);
            if (again.isEmpty() || !Ties.lastOf(again).thrown.isEmpty()) continue;
            for (Term term : Ties.lastOf(again).operation.arguments()) {
                if (!term.kind.isList()) continue;
                String given = new Description(entry.signature.accessors).of(term.evaluate(Operation.VARIABLES), entry.signature.argumentsOrdered);
                if (!Ties.lastOf(again).result.contains(given)) return false;
            }
        }
        return true;
    }

    private void settleTies() throws ReflectiveOperationException {
        List<List<Reference.Outcome>> current = new ArrayList<>();
        for (List<Reference.Outcome> call : calls) {
            List<Reference.Outcome> again = replay(call);
            if (!again.isEmpty()) current.add(again);
        }
        Ties.Choice choice = new Ties(reference).choiceOf(entry, current);
        if (entry.says(Promise.BREAKS_TIES)) {
            if (choice != Ties.Choice.NONE) notes.remark(entry, "must break ties as yours does, as its name or comment says");
            return;
        }
        entry.signature.choice = choice;
        if (entry.result == boolean.class || entry.isConstructor() || entry.signature.effect == Signature.Effect.NOTHING || entry.says(Promise.ANY_ORDER)) return;
        if (entry.says(Promise.FREES_TIES) && choice == Ties.Choice.NONE) {
            notes.ask(entry, "its comment allows several results, and Assay cannot find the others",
                    "list it under 'without' in rubric.yaml, or describe yours and say \"Ties are broken as described\" in its comment instead");
        } else if (entry.says(Promise.UNCLEAR_TIES) && !entry.says(Promise.FREES_TIES)) {
            notes.ask(entry, "its comment may say how ties are broken", Notes.either("Ties are broken as described", "Ties may be broken in any way"));
        } else if (entry.says(Promise.MAY_TIE) && (choice == Ties.Choice.NONE || (choice == Ties.Choice.ELEMENT && !showsTie(current)))) {
            notes.ask(entry, "several results may be equally good, and Assay cannot find the others",
                    "list it under 'without' in rubric.yaml, or " + Notes.either("Only one result is right", "Ties are broken as described"));
        }
    }

    /** If none shows, the reference may settle them by a rule of its own. */
    private boolean showsTie(List<List<Reference.Outcome>> current) throws ReflectiveOperationException {
        Ties ties = new Ties(reference);
        for (List<Reference.Outcome> call : current) {
            if (Ties.lastOf(ties.leftOpenIn(call)).isTied) return true;
        }
        return false;
    }

    private void copyAsDeeply(IntConsumer setDepth) throws ReflectiveOperationException {
        for (int depth = Aliasing.DEEPEST; depth >= 0; depth--) {
            setDepth.accept(depth);
            if (depth > 0 && alwaysGives(result -> !result.contains(Operation.SHARED))) return;
        }
    }

    private List<Reference.Outcome> replay(List<Reference.Outcome> call) throws ReflectiveOperationException {
        List<Operation> operations = new ArrayList<>();
        for (Reference.Outcome outcome : call) {
            if (outcome.changed || !outcome.operation.variable.isEmpty() || outcome == call.get(call.size() - 1)) operations.add(outcome.operation);
        }
        List<Reference.Outcome> again = reference.replay(operations);
        return again.size() == operations.size() ? again : List.of();
    }

    private boolean alwaysGives(Predicate<String> isKept) throws ReflectiveOperationException {
        for (List<Reference.Outcome> call : calls) {
            List<Reference.Outcome> again = replay(call);
            if (again.isEmpty()) return false;
            Reference.Outcome last = again.get(again.size() - 1);
            if (last.changed != call.get(call.size() - 1).changed || (last.thrown.isEmpty() && !isKept.test(last.result))) return false;
        }
        return true;
    }
}
