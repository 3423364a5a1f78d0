package assay;

import java.util.ArrayList;
import java.util.List;

/** What a runner needs to know of one of the reference's members, to use its counterpart and describe the result. */
final class Signature {
    /** What is compared after a call. */
    enum Effect { NOTHING, RESULT, SIGN, ARGUMENTS, OUTPUT, SAME_HASH }

    String owner;
    String name;
    String declaration;
    /** Erased, and as Class.getTypeName gives them. */
    List<String> parameters = new ArrayList<>();
    boolean isStatic;
    boolean isField;
    Effect effect;
    /** A bit for each depth of the result at which the order of a collection counts. */
    long ordered;
    /** Whether a call may change an object or a static field. */
    boolean changes;
    /** A bit for each argument that is compared beside a result. */
    long comparedArguments;
    long argumentsOrdered;
    /** Whether the result says how much of an array is still in use. */
    boolean givesLength;
    /** To what depth the result, and what an object keeps of the arguments, must be copies. */
    int resultCopied;
    int argumentsCopied;
    /** Whether the result is an iterator that must throw past its end. */
    boolean endsByThrowing;
    /** Whether its lists are given only in ascending order. */
    boolean takesSorted;
    Ties.Choice choice = Ties.Choice.NONE;
    /** The members by which objects inside the result are described. */
    List<Signature> accessors = new ArrayList<>();

    static Signature read(Wire.Reader reader) {
        Signature read = new Signature();
        read.owner = reader.text();
        read.name = reader.text();
        read.declaration = reader.text();
        for (long left = reader.integer(); left > 0; left--) read.parameters.add(reader.text());
        read.isStatic = reader.integer() != 0;
        read.isField = reader.integer() != 0;
        read.effect = Effect.values()[(int) reader.integer()];
        read.ordered = reader.integer();
        read.changes = reader.integer() != 0;
        read.comparedArguments = reader.integer();
        read.argumentsOrdered = reader.integer();
        read.givesLength = reader.integer() != 0;
        read.resultCopied = (int) reader.integer();
        read.argumentsCopied = (int) reader.integer();
        read.endsByThrowing = reader.integer() != 0;
        read.takesSorted = reader.integer() != 0;
        read.choice = Ties.Choice.values()[(int) reader.integer()];
        for (long left = reader.integer(); left > 0; left--) read.accessors.add(read(reader));
        return read;
    }

    /** Takes over what an earlier runner learned by using the member. */
    void adopt(Signature learned) {
        effect = learned.effect;
        changes = learned.changes;
        comparedArguments = learned.comparedArguments;
        givesLength = learned.givesLength;
        resultCopied = learned.resultCopied;
        argumentsCopied = learned.argumentsCopied;
        endsByThrowing = learned.endsByThrowing;
        takesSorted = learned.takesSorted;
        ordered = learned.ordered;
        argumentsOrdered = learned.argumentsOrdered;
        choice = learned.choice;
        accessors = learned.accessors;
    }

    byte[] encoded() {
        Wire.Writer writer = new Wire.Writer();
        write(writer, accessors);
        return writer.toByteArray();
    }

    private void write(Wire.Writer writer, List<Signature> inner) {
        for (String text : List.of(owner, name, declaration)) writer.text(text);
        writer.integer(parameters.size());
        for (String parameter : parameters) writer.text(parameter);
        for (long number : new long[] {isStatic ? 1 : 0, isField ? 1 : 0, effect.ordinal(), ordered, changes ? 1 : 0, comparedArguments,
                argumentsOrdered, givesLength ? 1 : 0, resultCopied, argumentsCopied, endsByThrowing ? 1 : 0, takesSorted ? 1 : 0,
                choice.ordinal(), inner.size()}) {
            writer.integer(number);
        }
        for (Signature accessor : inner) accessor.write(writer, List.of());
    }
}
