package assay;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Records simpler sequences with the same last member as one that a student's code fails. Its runner holds the reference. */
final class Shrinker {
    static final String FUNCTION = "assay_shrink";
    private static final int MOST_AT_ONCE = 12;

    /** Kept from one request to the next. */
    private static Reference reference;

    private Shrinker() {}

    /** The request and the answer are a ShrinkOrder and a ShrinkReply of harness/like_reference/recording.hpp. */
    static byte[] answer(byte[] request, File classes, Console console) throws IOException, ReflectiveOperationException {
        Wire.Reader order = new Wire.Reader(request);
        Api.Specification specification = new Api.Specification(order);
        if (reference == null) reference = new Reference(classes, specification, console);
        List<Api.Entry> entries = reference.api.entries;
        for (int at = 0, count = (int) order.integer(); at < count; at++) entries.get(at).signature.adopt(Signature.read(new Wire.Reader(order.bytes())));
        List<Operation> failing = new ArrayList<>();
        for (long left = order.integer(); left > 0; left--) {
            failing.add(Operation.read(entries.get((int) order.integer()).signature, new Wire.Reader(order.bytes())));
        }
        List<List<Operation>> candidates = smallerThan(failing);
        List<List<Reference.Outcome>> recorded = new ArrayList<>();
        int next = (int) order.integer();
        for (; next < candidates.size() && recorded.size() < MOST_AT_ONCE; next++) {
            List<Operation> fresh = new ArrayList<>();
            for (Operation operation : candidates.get(next)) fresh.add(operation.with(operation.terms));
            List<Reference.Outcome> outcomes = reference.record(fresh);
            if (outcomes.size() == fresh.size()) recorded.add(outcomes);
        }
        reference.end();
        Wire.Writer writer = new Wire.Writer();
        writer.integer(recorded.size());
        for (List<Reference.Outcome> sequence : recorded) Recording.write(reference.api, sequence, writer);
        writer.integer(next < candidates.size() ? next : 0);
        return writer.toByteArray();
    }

    private static List<List<Operation>> smallerThan(List<Operation> failing) {
        List<List<Operation>> all = new ArrayList<>();
        int before = failing.size() - 1;
        for (int cut = before; cut > 0; cut /= 2) {
            for (int from = 0; from + cut <= before; from += cut) {
                List<Operation> left = without(failing, from, from + cut);
                if (!left.isEmpty() && left.get(left.size() - 1) == failing.get(before)) all.add(left);
            }
        }
        for (int at = 0; at < failing.size(); at++) {
            Operation operation = failing.get(at);
            for (int place = 0; place < operation.terms.size(); place++) {
                for (Term smaller : operation.terms.get(place).smaller()) {
                    List<Term> terms = new ArrayList<>(operation.terms);
                    terms.set(place, smaller);
                    List<Operation> changed = new ArrayList<>(failing);
                    changed.set(at, operation.with(terms));
                    if (Sequence.isAllowed(changed.get(at), reference.api.entryOf(operation.signature))) all.add(changed);
                }
            }
        }
        return all;
    }

    /** Without the operations in that range, and without any that use a variable which is then undefined. */
    private static List<Operation> without(List<Operation> operations, int from, int to) {
        List<Operation> left = new ArrayList<>();
        Set<String> defined = new HashSet<>();
        for (int at = 0; at < operations.size(); at++) {
            if ((from <= at && at < to) || !defined.containsAll(operations.get(at).uses())) continue;
            left.add(operations.get(at));
            defined.add(operations.get(at).variable);
        }
        return left;
    }
}
