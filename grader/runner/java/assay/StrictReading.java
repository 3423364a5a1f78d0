package assay;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Records sequences again as if the comments required all that the reference does: its way of breaking ties, its copies, and what
 * it leaves in its arguments. A comment may require them in words that Assay does not know, so an answer that differs is flagged.
 */
final class StrictReading {
    /** A missing copy or a changed argument shows on most inputs, so few are needed. */
    private static final int SEQUENCES_PER_SAMPLE = 4;

    private final Reference reference;
    private final Set<Signature> forTies = new HashSet<>();
    private final Set<Signature> forCopies = new HashSet<>();
    private final Set<Signature> forArguments = new HashSet<>();

    private StrictReading(Reference reference) {
        this.reference = reference;
    }

    /** Writes each member's signature, and each sequence or an empty one. The signatures stay strict afterwards. */
    static void write(Reference reference, List<List<Reference.Outcome>> sequences, Wire.Writer writer) throws ReflectiveOperationException {
        StrictReading reading = new StrictReading(reference);
        reference.api.entries.forEach(reading::tighten);
        List<List<Reference.Outcome>> strict = reading.recordAgain(sequences);
        if (reading.excuseWhatReferenceShares(strict)) strict = reading.recordAgain(sequences);
        writer.integer(reference.api.entries.size());
        for (Api.Entry entry : reference.api.entries) writer.bytes(entry.signature.encoded());
        writer.integer(strict.size());
        for (List<Reference.Outcome> sequence : strict) Recording.write(reference.api, sequence, writer);
    }

    private void tighten(Api.Entry entry) {
        Signature signature = entry.signature;
        if (!entry.isChecked || signature.isField) return;
        if (!entry.says(Promise.FREES_TIES, Promise.ANY_ORDER, Promise.PARTLY_ORDERED)) forTies.add(signature);
        signature.choice = Ties.Choice.NONE;
        if (!entry.says(Promise.COPIES, Promise.MAY_SHARE)) {
            signature.resultCopied = entry.givesContainer() ? 1 : 0;
            signature.argumentsCopied = entry.mayKeepContainer() ? 1 : 0;
            if (signature.resultCopied + signature.argumentsCopied > 0) forCopies.add(signature);
        }
        boolean areCompared = signature.comparedArguments != 0 || signature.effect == Signature.Effect.ARGUMENTS;
        if (entry.takesContainer() && !areCompared && !entry.says(Promise.MAY_CHANGE_ARGUMENT)) {
            signature.comparedArguments = -1;
            forArguments.add(signature);
        }
    }

    private List<List<Reference.Outcome>> recordAgain(List<List<Reference.Outcome>> sequences) throws ReflectiveOperationException {
        List<List<Reference.Outcome>> strict = new ArrayList<>();
        for (List<Reference.Outcome> sequence : sequences) {
            boolean isSampled = strict.size() % SEQUENCES_PER_SAMPLE == 0;
            boolean isTelling = false;
            List<Operation> operations = new ArrayList<>();
            for (Reference.Outcome outcome : sequence) {
                Signature signature = outcome.operation.signature;
                isTelling |= (outcome.isTied && forTies.contains(signature))
                        || (isSampled && (forCopies.contains(signature) || forArguments.contains(signature)));
                operations.add(outcome.operation.with(outcome.operation.terms));
            }
            List<Reference.Outcome> again = isTelling ? reference.record(operations) : List.of();
            for (int at = 0; at < again.size(); at++) {
                Signature signature = operations.get(at).signature;
                // Sorting an argument is a means to a result, as for a median, and others may do without.
                boolean sortsArgument = again.get(at).changedArguments != 0 && reference.api.entryOf(signature).says(Promise.CALLS_SORT);
                again.get(at).isJudged &= !sortsArgument && (!sequence.get(at).isTied || forTies.contains(signature));
            }
            strict.add(again);
        }
        return strict;
    }

    /** True if there was any such member. */
    private boolean excuseWhatReferenceShares(List<List<Reference.Outcome>> strict) {
        boolean isAny = false;
        for (List<Reference.Outcome> sequence : strict) {
            for (Reference.Outcome outcome : sequence) {
                Signature signature = outcome.operation.signature;
                if (!outcome.result.contains(Operation.SHARED) || !forCopies.remove(signature)) continue;
                signature.resultCopied = 0;
                signature.argumentsCopied = 0;
                isAny = true;
            }
        }
        return isAny;
    }
}
