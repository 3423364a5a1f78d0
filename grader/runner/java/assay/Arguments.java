package assay;

import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Makes a random term of a declared type. Within a sequence, every type variable stands for the same class. */
final class Arguments {
    /** There is no term of this type, at least in this sequence. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(Type type) {
            super("Assay cannot make a " + Types.spell(type), null, false, false);
        }
    }

    /** The library's classes that can be made up. A parameter gets the first of these that its type accepts. */
    private static final Map<Class<?>, Term.Kind> KINDS = new LinkedHashMap<>();

    static {
        List<Class<?>> classes = List.of(Integer.class, Long.class, Short.class, Byte.class, BigInteger.class, Double.class, Float.class,
                BigDecimal.class, Boolean.class, Character.class, String.class, StringBuilder.class, LocalDate.class, Optional.class,
                ArrayList.class, ArrayDeque.class, LinkedList.class, Stack.class, HashSet.class, TreeSet.class, HashMap.class, TreeMap.class);
        String[] kinds = ("INT LONG SHORT BYTE BIG_INTEGER DOUBLE FLOAT BIG_DECIMAL BOOLEAN CHAR STRING BUILDER DATE OPTIONAL "
                + "ARRAY_LIST ARRAY_DEQUE LINKED_LIST STACK HASH_SET TREE_SET HASH_MAP TREE_MAP").split(" ");
        for (int at = 0; at < kinds.length; at++) KINDS.put(classes.get(at), Term.Kind.valueOf(kinds[at]));
    }

    final Class<?> element;
    private final Random random;
    private final Literals literals;
    /** Gives a variable that holds an object of one of the program's classes. */
    private final Function<Class<?>, Term> objects;
    private final Map<Type, Type> inherited = new HashMap<>();
    private final int usualLength;

    Arguments(Random random, Literals literals, Function<Class<?>, Term> objects) {
        this.random = random;
        this.literals = literals;
        this.objects = objects;
        element = random.nextInt(3) == 0 ? String.class : Integer.class;
        usualLength = literals.length();
    }

    /** Null if it is no value or collection of the library's. */
    static Term.Kind kindOf(Class<?> type) {
        return KINDS.keySet().stream().filter(type::isAssignableFrom).findFirst().map(KINDS::get).orElse(null);
    }

    void inheritFrom(Class<?> receiver) {
        Types.addInherited(receiver, inherited);
    }

    /** With no variable or wildcard at its top. */
    Type resolved(Type type) {
        if (type instanceof WildcardType) return resolved(Types.partsOf(type).get(0));
        if (inherited.containsKey(type)) return resolved(inherited.get(type));
        if (type == Object.class || Types.erased(type) == Comparable.class && !(type instanceof TypeVariable)) return element;
        if (!(type instanceof TypeVariable)) return type;
        for (Type bound : ((TypeVariable<?>) type).getBounds()) {
            if (Student.program.holds(Types.erased(bound).getName())) return bound;
            if (!Types.erased(bound).isAssignableFrom(element)) throw new Unfit(type);
        }
        return element;
    }

    /** Whether the objects that this sequence makes of a generic class have that type. */
    boolean fitsVariables(Type type) {
        List<Type> parts = Types.partsOf(type);
        for (int at = 0; at < parts.size(); at++) {
            if (Types.erased(resolved(parts.get(at))) != Types.erased(resolved(Types.erased(type).getTypeParameters()[at]))) return false;
        }
        return true;
    }

    private Class<?> classOf(Type type) {
        if (!Types.erased(resolved(type)).isArray()) return Types.erased(resolved(type));
        return java.lang.reflect.Array.newInstance(classOf(Types.partsOf(resolved(type)).get(0)), 0).getClass();
    }

    /** {@code domain} may be null. */
    Term of(Type declared, Domain domain) {
        return of(declared, domain, random.nextBoolean() ? usualLength : literals.length());
    }

    private Term of(Type declared, Domain domain, int length) {
        Type type = resolved(declared);
        Class<?> raw = Lookup.boxed(Types.erased(type));
        List<Type> parts = Types.partsOf(type);
        if (raw.isArray()) return container(Term.Kind.ARRAY, classOf(parts.get(0)).getTypeName(), parts, domain, length);
        if (raw.isEnum()) return new Term(Term.Kind.CONSTANT, raw.getName() + " " + ((Enum<?>) literals.oneOf(List.of(raw.getEnumConstants()))).name());
        if (Student.program.holds(raw.getName())) {
            if (!fitsVariables(type)) throw new Unfit(type);
            return objects.apply(raw);
        }
        Term.Kind kind = kindOf(raw);
        if (kind != null) {
            if (Domain.covers(kind)) return domain == null ? literals.next(kind) : domain.draw(kind, random);
            return container(kind, "", parts.isEmpty() ? Collections.nCopies(kind.stride(), element) : parts, domain,
                    kind == Term.Kind.OPTIONAL ? Math.min(1, length) : length);
        }
        Set<String> operands = new TreeSet<>();
        for (Type part : parts) operands.add(classOf(part).getSimpleName());
        List<String> lambdas = Lambdas.of(raw, String.join(",", operands));
        if (lambdas.isEmpty()) throw new Unfit(declared);
        return new Term(Term.Kind.LAMBDA, literals.oneOf(lambdas));
    }

    private Term container(Term.Kind kind, String text, List<Type> types, Domain domain, int length) {
        boolean isNested = !Types.partsOf(resolved(types.get(0))).isEmpty() || Student.program.holds(classOf(types.get(0)).getName());
        int count = isNested ? Math.min(length, 5) : length;
        int width = random.nextBoolean() ? count : Math.min(literals.length(), 5);
        boolean isGrid = kind == Term.Kind.ARRAY || random.nextBoolean();
        List<Term> parts = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        for (int left = count; left > 0; left--) {
            Term first = of(types.get(0), domain, isGrid ? width : random.nextInt(width + 1));
            if (kind.compareTo(Term.Kind.HASH_SET) >= 0 && !keys.add(first.toString())) continue;
            parts.add(first);
            if (kind.stride() == 2) parts.add(of(types.get(1), domain, random.nextInt(4)));
        }
        Term made = new Term(kind, text, parts);
        return kind.stride() == 1 && !isNested && random.nextInt(4) == 0 ? made.sorted() : made;
    }
}
