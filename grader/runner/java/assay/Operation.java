package assay;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** One use of a member, in a sequence that the reference and a student's code both go through. It knows no expected result. */
final class Operation {
    static final String FUNCTION = "assay_operation";
    /** The objects that this sequence has named. */
    static final Map<String, Object> VARIABLES = new HashMap<>();
    static final String AN_OBJECT = "an object";
    /** Each starts what is added to a result that is not as its comment promises. sequence_run.cpp knows the first too. */
    static final String SHARED = ", but no copy: ";
    static final String PAST_END = ", and then next() ";
    static final String LEAVING = ", leaving ";
    /** As the last call left them. */
    static List<Object> lastArguments = List.of();
    static Object lastResult;

    final Signature signature;
    /** The object that it is called on, unless it is static or a constructor, and then the arguments. */
    final List<Term> terms;
    /** The name that the result gets; may be empty. */
    final String variable;
    /** For a constructor of a generic class, as they are shown. */
    final String typeArguments;
    /** Cleared where the reference's order is that of a hash table. */
    long ordered = -1;

    Operation(Signature signature, List<Term> terms, String variable, String typeArguments) {
        this.signature = signature;
        this.terms = terms;
        this.variable = variable;
        this.typeArguments = typeArguments;
    }

    static Operation read(Signature signature, Wire.Reader reader) {
        Operation read = new Operation(signature, Term.readAll(reader), reader.text(), reader.text());
        read.ordered = reader.integer();
        return read;
    }

    byte[] encoded() {
        Wire.Writer writer = new Wire.Writer();
        Term.writeAll(terms, writer);
        writer.text(variable);
        writer.text(typeArguments);
        writer.integer(ordered);
        return writer.toByteArray();
    }

    /** The request is a signature and then an operation. */
    static byte[] answer(byte[] request, Console console) throws ReflectiveOperationException {
        Wire.Reader reader = new Wire.Reader(request);
        Student.program.setDefaultAssertionStatus(true);
        return read(Signature.read(reader), reader).perform(console).getBytes(StandardCharsets.UTF_8);
    }

    Operation with(List<Term> others) {
        return new Operation(signature, others, variable, typeArguments);
    }

    boolean hasReceiver() {
        return !signature.isStatic && !signature.name.equals(Lookup.CONSTRUCTOR);
    }

    List<Term> arguments() {
        return terms.subList(hasReceiver() ? 1 : 0, terms.size());
    }

    /** The variables that it reads. */
    List<String> uses() {
        List<String> names = new ArrayList<>();
        for (Term whole : terms) {
            for (Term term : whole.flattened()) {
                if (term.kind == Term.Kind.VARIABLE) names.add(term.text);
            }
        }
        return names;
    }

    List<Object> evaluateArguments() throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Term term : arguments()) values.add(term.evaluate(VARIABLES));
        return values;
    }

    static Object use(Signature signature, Object receiver, Object... arguments) throws ReflectiveOperationException {
        Member member = Lookup.member(signature);
        try {
            if (member instanceof Field) return ((Field) member).get(receiver);
            if (member instanceof Method) return ((Method) member).invoke(receiver, arguments);
            return ((Constructor<?>) member).newInstance(arguments);
        } catch (IllegalArgumentException unfit) {
            throw Meter.halt(Stop.MISMATCHED, Lookup.shortName(signature.owner) + "." + signature.name
                    + " does not take these objects; check what each class extends and implements");
        }
    }

    /** Describes what it did. What the program throws comes out inside two InvocationTargetExceptions, as from an adapter. */
    String perform(Console console) throws ReflectiveOperationException {
        try {
            Object receiver = hasReceiver() ? terms.get(0).evaluate(VARIABLES) : null;
            List<Object> values = evaluateArguments();
            lastArguments = values;
            if (signature.effect == Signature.Effect.SAME_HASH) return String.valueOf(receiver.hashCode() == values.get(0).hashCode());
            Object result = use(signature, receiver, values.toArray());
            lastResult = result;
            if (!variable.isEmpty()) VARIABLES.put(variable, result);
            String text = variable.isEmpty() || result == null || !signature.accessors.isEmpty() ? describe(result, values, console) : AN_OBJECT;
            if (signature.endsByThrowing && result instanceof Iterator) text += pastEndOf((Iterator<?>) result);
            if (signature.comparedArguments != 0) text += LEAVING + describeArguments(values, signature.comparedArguments, result);
            if (signature.resultCopied > 0) text += sharingOf(result, receiver, values);
            if (signature.argumentsCopied > 0 && Aliasing.keepsAny(hasReceiver() ? receiver : result, values, signature.argumentsCopied)) {
                text += SHARED + "the object changes when the caller changes the argument";
            }
            return text;
        } catch (InvocationTargetException thrown) {
            throw new InvocationTargetException(thrown);
        } catch (RuntimeException | AssertionError | LinkageError thrown) {
            // An iterator, a stream, a set of their objects and a static initialiser run the program's code too.
            throw new InvocationTargetException(new InvocationTargetException(thrown));
        }
    }

    private String describe(Object result, List<Object> arguments, Console console) throws ReflectiveOperationException {
        Description description = new Description(signature.accessors);
        switch (signature.effect) {
            case NOTHING: return "";
            case OUTPUT: return Spelling.of(console.output.kept.toString(StandardCharsets.UTF_8).replaceAll("[ \t\r]+(?=\n)", "").stripTrailing());
            case ARGUMENTS: return describeArguments(arguments, -1, null);
            default:
                if (signature.effect != Signature.Effect.SIGN || !(result instanceof Integer)) return description.of(result, signature.ordered & ordered);
                return (Integer) result < 0 ? "a negative number" : (Integer) result > 0 ? "a positive number" : "0";
        }
    }

    private String describeArguments(List<Object> values, long which, Object result) throws ReflectiveOperationException {
        Description description = new Description(signature.accessors);
        List<String> held = new ArrayList<>();
        for (int at = 0; at < values.size(); at++) {
            if ((which >> at & 1) == 0 || !arguments().get(at).kind.isChangeable()) continue;
            Object value = values.get(at);
            if (signature.givesLength && result instanceof Integer && value.getClass().isArray()) {
                List<Object> used = new ArrayList<>();
                for (int index = 0; index < Math.min((Integer) result, Array.getLength(value)); index++) used.add(Array.get(value, index));
                value = used;
            }
            held.add(description.of(value, signature.argumentsOrdered & ordered));
        }
        return String.join(" and ", held);
    }

    private static String pastEndOf(Iterator<?> spent) {
        try {
            spent.next();
            return PAST_END + "throws nothing";
        } catch (NoSuchElementException promised) {
            return PAST_END + "throws NoSuchElementException";
        } catch (RuntimeException other) {
            return PAST_END + "throws " + other.getClass().getSimpleName();
        }
    }

    private String sharingOf(Object result, Object receiver, List<Object> values) throws ReflectiveOperationException {
        State state = new State();
        long given = state.of(values);
        String before = signature.changes ? "" : askAgain(receiver);
        Aliasing aliasing = new Aliasing();
        aliasing.overwrite(result, signature.resultCopied);
        String changed = state.of(values) != given ? "the argument" : signature.changes || before.equals(askAgain(receiver)) ? "" : "what the next call gives";
        aliasing.repair();
        return changed.isEmpty() ? "" : SHARED + "changing the result changes " + changed;
    }

    private String askAgain(Object receiver) throws ReflectiveOperationException {
        Object again = use(signature, receiver, evaluateArguments().toArray());
        try {
            return new Description(signature.accessors).of(again, signature.ordered & ordered);
        } catch (RuntimeException spoiled) {
            return spoiled.getClass().getName();
        }
    }

    /** As a Java statement. */
    @Override
    public String toString() {
        String owner = Lookup.shortName(signature.owner);
        if (signature.effect == Signature.Effect.SAME_HASH) return terms.get(0) + ".hashCode() == " + terms.get(1) + ".hashCode();";
        String head = signature.name.equals(Lookup.CONSTRUCTOR) ? "new " + owner + typeArguments
                : (hasReceiver() ? terms.get(0) : owner) + "." + signature.name;
        return (variable.isEmpty() ? "" : "var " + variable + " = ") + head + (signature.isField ? ";" : "(" + Term.spell(arguments()) + ");");
    }
}
