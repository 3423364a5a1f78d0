package assay;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the sequences that took each comparison of the reference each way, apart for calls that gave true, false or an exception. */
final class Novelty {
    private static final int KINDS = 4;

    private final Map<Integer, Integer> counts = new HashMap<>();
    private final int enough;

    Novelty(int enough) {
        this.enough = enough;
    }

    static Set<Integer> featuresOf(List<Reference.Outcome> sequence) {
        Set<Integer> features = new HashSet<>();
        for (Reference.Outcome outcome : sequence) {
            int kind = outcome.thrown.isEmpty() ? 1 + List.of("true", "false").indexOf(outcome.result) : KINDS - 1;
            for (int way = -1; (way = outcome.reached.nextSetBit(way + 1)) >= 0; ) features.add(way * KINDS + kind);
        }
        return features;
    }

    Set<Integer> newIn(List<Reference.Outcome> sequence) {
        Set<Integer> features = featuresOf(sequence);
        features.removeIf(feature -> counts.getOrDefault(feature, 0) >= enough);
        return features;
    }

    boolean isIn(List<Reference.Outcome> sequence) {
        return !newIn(sequence).isEmpty();
    }

    void add(List<Reference.Outcome> sequence) {
        for (int feature : featuresOf(sequence)) counts.merge(feature, 1, Integer::sum);
    }
}
