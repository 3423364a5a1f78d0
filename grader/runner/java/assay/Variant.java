package assay;

import java.util.BitSet;

/** Chooses among the edits that a build for the near-miss search holds. See sdk/assay/protocol.hpp. */
public final class Variant {
    static final int TRACING = -1;
    private static final int PER_SITE = 1024;
    private static final int SITE_LIMIT = 4096;

    static int chosen;
    static final BitSet REACHED = new BitSet();

    private Variant() {}

    public static int at(int site) {
        if (chosen == TRACING && site >= 0 && site < SITE_LIMIT) REACHED.set(site);
        return chosen / PER_SITE == site && chosen > 0 ? chosen % PER_SITE : 0;
    }
}
