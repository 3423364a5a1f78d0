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

    Contracts(Reference reference, Api.Entry entry, List<List<Reference.Outcome>> calls) {
        this.reference = reference;
        this.entry = entry;
        this.calls = calls;
    }

    /** False if there is plainly nothing to settle. */
    static boolean mayBind(Api.Entry entry) {
        return entry.promises.contains(Promise.COPIES) || entry.promises.contains(Promise.PICKS) || Iterator.class.isAssignableFrom(Types.erased(entry.result))
                || (entry.result != boolean.class && List.of(entry.parameters).stream().map(Types::erased)
                        .anyMatch(type -> isContainer(type) || (entry.signature.isStatic && type == String.class)));
    }

    /** Gives what an instructor should know of it. */
    List<String> settle() throws ReflectiveOperationException {
        Signature signature = entry.signature;
        List<String> remarks = new ArrayList<>();
        if (Iterator.class.isAssignableFrom(Types.erased(entry.result))) {
            signature.endsByThrowing = true;
            signature.endsByThrowing = alwaysGives(result -> result.endsWith(Operation.PAST_END + "throws NoSuchElementException"));
            if (signature.endsByThrowing) remarks.add("must give an iterator that throws NoSuchElementException past its end, as yours does");
        }
        if (entry.promises.contains(Promise.COPIES)) {
            if (isContainer(Types.erased(entry.result))) copyAsDeeply(depth -> signature.resultCopied = depth);
            boolean takesContainer = List.of(entry.parameters).stream().anyMatch(type -> isContainer(Types.erased(type)));
            if (takesContainer && (entry.isConstructor() || signature.changes)) copyAsDeeply(depth -> signature.argumentsCopied = depth);
            if (signature.resultCopied + signature.argumentsCopied > 0) remarks.add("must make a copy, as its comment says");
        }
        List<List<Reference.Outcome>> current = new ArrayList<>();
        for (List<Reference.Outcome> call : calls) {
            List<Reference.Outcome> again = replay(call);
            if (!again.isEmpty()) current.add(again);
        }
        signature.choice = new Ties(reference).choiceOf(entry, current);
        return remarks;
    }

    private static boolean isContainer(Class<?> type) {
        return type.isArray() || (type.getName().startsWith("java.util.") && Arguments.kindOf(type) != null && Arguments.kindOf(type).isContainer());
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
