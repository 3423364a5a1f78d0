package assay;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** An argument as an expression, which can be sent, shown as Java, and evaluated afresh among anyone's classes. */
final class Term {
    enum Kind {
        BYTE, SHORT, INT, LONG, BIG_INTEGER, FLOAT, DOUBLE, BIG_DECIMAL, BOOLEAN, CHAR, STRING, BUILDER, DATE, NULL,
        VARIABLE, CONSTANT, LAMBDA, OPTIONAL,
        ARRAY, ARRAY_LIST, LINKED_LIST, ARRAY_DEQUE, STACK, HASH_SET, TREE_SET, HASH_MAP, TREE_MAP;

        boolean isWhole() {
            return compareTo(BIG_INTEGER) <= 0;
        }

        boolean isNumber() {
            return compareTo(BIG_DECIMAL) <= 0;
        }

        boolean isText() {
            return this == STRING || this == BUILDER;
        }

        boolean isContainer() {
            return compareTo(ARRAY) >= 0;
        }

        boolean isChangeable() {
            return isContainer() || this == BUILDER;
        }

        /** Whether the caller decides the order of its parts. */
        boolean isList() {
            return isContainer() && compareTo(STACK) <= 0;
        }

        /** How many parts make one element. */
        int stride() {
            return this == HASH_MAP || this == TREE_MAP ? 2 : 1;
        }
    }

    static final Term NULL = new Term(Kind.NULL, "null");
    private static final Kind[] KINDS = Kind.values();

    final Kind kind;
    /** A literal's value, a variable's name, "Class name" of an enum's constant, or an array's type of element. */
    final String text;
    final List<Term> parts;

    Term(Kind kind, Object text) {
        this(kind, text.toString(), List.of());
    }

    Term(Kind kind, String text, List<Term> parts) {
        this.kind = kind;
        this.text = text;
        this.parts = parts;
    }

    static Term read(Wire.Reader reader) {
        return new Term(KINDS[(int) reader.integer()], reader.text(), readAll(reader));
    }

    static List<Term> readAll(Wire.Reader reader) {
        List<Term> terms = new ArrayList<>();
        for (long left = reader.integer(); left > 0; left--) terms.add(read(reader));
        return terms;
    }

    static void writeAll(List<Term> terms, Wire.Writer writer) {
        writer.integer(terms.size());
        for (Term term : terms) {
            writer.integer(term.kind.ordinal());
            writer.text(term.text);
            writeAll(term.parts, writer);
        }
    }

    /** This and all that it holds. */
    List<Term> flattened() {
        List<Term> all = new ArrayList<>(List.of(this));
        for (Term part : parts) all.addAll(part.flattened());
        return all;
    }

    /** A number's magnitude, or how many characters and elements it holds. */
    long size() {
        if (kind.isNumber()) return (long) Math.abs(Double.parseDouble(text));
        return kind.isText() ? text.length() : parts.stream().mapToLong(part -> part.kind.isNumber() ? 1 : 1 + part.size()).sum();
    }

    /** With its numbers or texts in ascending order, if it is a list of them. */
    Term sorted() {
        if (!kind.isList() || !parts.stream().allMatch(part -> Domain.covers(part.kind))) return this;
        List<Term> all = new ArrayList<>(parts);
        all.sort(Comparator.comparingDouble((Term term) -> term.kind.isNumber() ? Double.parseDouble(term.text) : 0).thenComparing(term -> term.text));
        return new Term(kind, text, all);
    }

    Object evaluate(Map<String, Object> variables) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Term part : parts) values.add(part.evaluate(variables));
        switch (kind) {
            case BYTE: return Byte.valueOf(text);
            case SHORT: return Short.valueOf(text);
            case INT: return Integer.valueOf(text);
            case LONG: return Long.valueOf(text);
            case BIG_INTEGER: return new BigInteger(text);
            case FLOAT: return Float.valueOf(text);
            case DOUBLE: return Double.valueOf(text);
            case BIG_DECIMAL: return new BigDecimal(text);
            case BOOLEAN: return Boolean.valueOf(text);
            case CHAR: return text.charAt(0);
            // A new object each time, which == tells from an equal one.
            case STRING: return new String(text);
            case BUILDER: return new StringBuilder(text);
            case DATE: return LocalDate.parse(text);
            case NULL: return null;
            case VARIABLE: return variables.get(text);
            case CONSTANT: return Lookup.constant(text.split(" ")[0], text.split(" ")[1]);
            case LAMBDA: return Lambdas.make(text);
            case OPTIONAL: return values.stream().findAny();
            case ARRAY:
                Object array = Array.newInstance(Lookup.type(text), values.size());
                for (int at = 0; at < values.size(); at++) Array.set(array, at, values.get(at));
                return array;
            case ARRAY_LIST: return values;
            case LINKED_LIST: return new LinkedList<>(values);
            case ARRAY_DEQUE: return new ArrayDeque<>(values);
            case STACK: return filled(new Stack<>(), values);
            case HASH_SET: return new HashOrder.Keys<>(values);
            case TREE_SET: return new TreeSet<>(values);
            default:
                Map<Object, Object> map = kind == Kind.HASH_MAP ? new HashOrder.Table<>() : new TreeMap<>();
                for (int at = 0; at < values.size(); at += 2) map.put(values.get(at), values.get(at + 1));
                return map;
        }
    }

    private static Collection<Object> filled(Collection<Object> empty, List<Object> values) {
        empty.addAll(values);
        return empty;
    }

    static String spell(List<Term> terms) {
        return terms.stream().map(Term::toString).collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        switch (kind) {
            case BYTE: return "(byte) " + text;
            case SHORT: return "(short) " + text;
            case LONG: return text + "L";
            case FLOAT: return text + "f";
            case BIG_INTEGER: return "BigInteger.valueOf(" + text + ")";
            case BIG_DECIMAL: return "new BigDecimal(\"" + text + "\")";
            case CHAR: return Spelling.of(text.charAt(0));
            case STRING: return Spelling.of(text);
            case BUILDER: return "new StringBuilder(" + Spelling.of(text) + ")";
            case DATE: return "LocalDate.parse(\"" + text + "\")";
            case CONSTANT: return Lookup.shortName(text.split(" ")[0]) + "." + text.split(" ")[1];
            case LAMBDA: return Lambdas.sourceOf(text);
            case OPTIONAL: return parts.isEmpty() ? "Optional.empty()" : "Optional.of(" + parts.get(0) + ")";
            case ARRAY: return "new " + Lookup.shortName(text) + "[] " + asInitialiser();
            case ARRAY_LIST: return collection("ArrayList", "List");
            case LINKED_LIST: return collection("LinkedList", "List");
            case ARRAY_DEQUE: return collection("ArrayDeque", "List");
            case STACK: return "new Stack<>() {{ addAll(List.of(" + spell(parts) + ")); }}";
            case HASH_SET: return collection("HashSet", "List");
            case TREE_SET: return collection("TreeSet", "List");
            case HASH_MAP: return collection("HashMap", "Map");
            case TREE_MAP: return collection("TreeMap", "Map");
            default: return text;
        }
    }

    private String asInitialiser() {
        return kind != Kind.ARRAY ? toString() : parts.stream().map(Term::asInitialiser).collect(Collectors.joining(", ", "{", "}"));
    }

    private String collection(String type, String source) {
        return "new " + type + "<>(" + (parts.isEmpty() ? "" : source + ".of(" + spell(parts) + ")") + ")";
    }

    /** Simpler terms of the same type, the simplest first. */
    List<Term> smaller() {
        List<Term> all = new ArrayList<>();
        if (kind.isNumber()) {
            double value = Double.parseDouble(text);
            for (long other : new long[] {0, 1, (long) value / 2, (long) (value - Math.signum(value)), (long) -value}) {
                boolean isSimpler = Math.abs(other) < Math.abs(value) || (value < 0 && other == -value);
                if (isSimpler) all.add(new Term(kind, kind.isWhole() ? "" + other : other + ".0"));
            }
        }
        int length = kind.isText() ? text.length() : kind.isContainer() ? parts.size() / kind.stride() : 0;
        for (int cut = length; cut > 0; cut /= 2) {
            for (int from = 0; from + cut <= length; from += cut) all.add(without(from, from + cut));
        }
        if (isGrid()) {
            for (int column = 0; column < parts.get(0).parts.size(); column++) {
                List<Term> rows = new ArrayList<>();
                for (Term row : parts) rows.add(row.without(column, column + 1));
                all.add(new Term(kind, text, rows));
            }
        }
        for (int at = 0; at < parts.size(); at++) {
            for (Term part : parts.get(at).smaller()) all.add(with(at, part));
        }
        return all;
    }

    /** Whether it has rows, and they are all equally long. */
    boolean isGrid() {
        return kind == Kind.ARRAY && !parts.isEmpty()
                && parts.stream().allMatch(row -> row.kind == Kind.ARRAY && row.parts.size() == parts.get(0).parts.size());
    }

    /** False for a ragged array or a map with a key twice, which a task seldom allows and Map.of never does. */
    boolean isWellFormed() {
        if (kind == Kind.ARRAY && text.endsWith("[]") && !parts.isEmpty() && !isGrid()) return false;
        List<String> keys = new ArrayList<>();
        for (int at = 0; kind.stride() == 2 && at < parts.size(); at += 2) keys.add(parts.get(at).toString());
        return keys.stream().distinct().count() == keys.size() && parts.stream().allMatch(Term::isWellFormed);
    }

    Term with(int index, Term part) {
        List<Term> changed = new ArrayList<>(parts);
        changed.set(index, part);
        return new Term(kind, text, changed);
    }

    Term without(int from, int to) {
        if (kind.isText()) return new Term(kind, text.substring(0, from) + text.substring(to));
        List<Term> left = new ArrayList<>(parts);
        left.subList(from * kind.stride(), to * kind.stride()).clear();
        return new Term(kind, text, left);
    }
}
