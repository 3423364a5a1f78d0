package assay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the members and sequences of a Recording in harness/like_reference/recording.hpp. */
final class Recording {
    private Recording() {}

    static void write(Api api, List<Api.Entry> usable, List<List<Reference.Outcome>> sequences, Wire.Writer writer) {
        writer.integer(api.entries.size());
        for (Api.Entry entry : api.entries) {
            writer.text(entry.name);
            writer.integer(entry.isChecked && usable.contains(entry) ? 1 : 0);
            writer.integer(entry.signature.effect.ordinal());
            writer.bytes(entry.signature.encoded());
        }
        writer.integer(sequences.size());
        for (List<Reference.Outcome> sequence : sequences) write(api, sequence, writer);
    }

    static void write(Api api, List<Reference.Outcome> sequence, Wire.Writer writer) {
        // The steps that last made or changed each variable, and that last asked each question.
        Map<String, Integer> lastChangers = new HashMap<>();
        Map<String, Integer> lastAsked = new HashMap<>();
        int lastChange = -1;
        int changeBefore = -1;
        long built = 0;
        writer.integer(sequence.size());
        for (int at = 0; at < sequence.size(); at++) {
            Reference.Outcome outcome = sequence.get(at);
            Operation operation = outcome.operation;
            String statement = operation.toString();
            Integer maker = operation.hasReceiver() ? lastChangers.get(operation.terms.get(0).text) : null;
            Integer asked = lastAsked.put(statement, at);
            int shows = -1;
            if (asked != null && changeBefore < asked && asked < lastChange && !sequence.get(asked).isLike(outcome)) shows = lastChange;
            else if (maker != null && !sequence.get(maker).operation.variable.isEmpty() && !outcome.result.isEmpty() && operation.variable.isEmpty()) shows = maker;

            writer.integer(api.entries.indexOf(api.entryOf(operation.signature)));
            writer.bytes(operation.encoded());
            writer.text(statement);
            writer.text(outcome.result);
            writer.text(outcome.thrown);
            writer.integer(outcome.steps);
            writer.integer(outcome.isJudged ? 1 : 0);
            // Where a result is no copy, finding that out may spoil the object.
            writer.integer(operation.signature.changes || !operation.variable.isEmpty() || operation.signature.resultCopied > 0 ? 1 : 0);
            writer.integer(shows < 0 ? -1 : api.entries.indexOf(api.entryOf(sequence.get(shows).operation.signature)));
            writer.texts(outcome.alternatives);
            long size = built + operation.arguments().stream().mapToLong(Term::size).sum();
            writer.integer(size);

            if (outcome.changed || !operation.variable.isEmpty()) built = size + 1;
            if (!operation.variable.isEmpty()) lastChangers.put(operation.variable, at);
            if (!outcome.changed) continue;
            for (String name : operation.uses()) lastChangers.put(name, at);
            changeBefore = lastChange;
            lastChange = at;
        }
    }
}
