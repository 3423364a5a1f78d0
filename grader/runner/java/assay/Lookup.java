package assay;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the counterparts of the reference's classes and members in the loaded program. What is missing ends the call. */
final class Lookup {
    static final String CONSTRUCTOR = "new";

    private static final List<Class<?>> PRIMITIVES =
            List.of(boolean.class, char.class, byte.class, short.class, int.class, long.class, float.class, double.class);
    private static final List<Class<?>> BOXES =
            List.of(Boolean.class, Character.class, Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);
    private static final Map<Object, Object> KNOWN = new HashMap<>();
    private static Program knownFor;

    private Lookup() {}

    /** As source code has it, without the package. */
    static String shortName(String typeName) {
        return typeName.substring(typeName.lastIndexOf('.') + 1).replace('$', '.');
    }

    static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() && type != void.class ? BOXES.get(PRIMITIVES.indexOf(type)) : type;
    }

    private static Map<Object, Object> known() {
        if (knownFor != Student.program) KNOWN.clear();
        knownFor = Student.program;
        return KNOWN;
    }

    static Class<?> type(String name) throws ClassNotFoundException {
        if (!known().containsKey(name)) known().put(name, findType(name));
        return (Class<?>) known().get(name);
    }

    private static Class<?> findType(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) return Array.newInstance(type(name.substring(0, name.length() - 2)), 0).getClass();
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) return primitive;
        }
        if (name.startsWith("java.") || Student.program.holds(name)) return Student.program.loadClass(name);
        for (String other : Student.program.names()) {
            if (shortName(other).equals(shortName(name))) return Student.program.loadClass(other);
        }
        throw Meter.halt(Stop.MISMATCHED, "there is no class " + shortName(name) + "; it must have exactly that name");
    }

    static Object constant(String typeName, String name) throws ClassNotFoundException {
        Object[] constants = type(typeName).getEnumConstants();
        for (Object constant : constants == null ? new Object[0] : constants) {
            if (((Enum<?>) constant).name().equals(name)) return constant;
        }
        throw Meter.halt(Stop.MISMATCHED, shortName(typeName) + " lacks the constant " + name);
    }

    /** A method, constructor or field. It may be inherited, and its parameters may be more general than the reference's. */
    static Member member(Signature wanted) throws ClassNotFoundException {
        List<String> key = List.of(wanted.owner, wanted.declaration);
        if (!known().containsKey(key)) known().put(key, findMember(wanted));
        return (Member) known().get(key);
    }

    private static Member findMember(Signature wanted) throws ClassNotFoundException {
        Class<?> owner = type(wanted.owner);
        List<Member> candidates = new ArrayList<>();
        if (!wanted.name.equals(CONSTRUCTOR)) addNamed(owner, wanted, candidates);
        else if (!Modifier.isAbstract(owner.getModifiers()) && !owner.isEnum()) candidates.addAll(sorted(List.of(owner.getDeclaredConstructors())));
        String clue = "";
        for (boolean exactly : new boolean[] {true, false}) {
            for (Member candidate : candidates) {
                if (!(candidate instanceof Field || takes((Executable) candidate, wanted, exactly))) continue;
                if (Modifier.isPrivate(candidate.getModifiers())) clue = " that other classes can use; yours is private";
                else if (((AccessibleObject) candidate).trySetAccessible()) return candidate;
            }
        }
        throw Meter.halt(Stop.MISMATCHED, shortName(wanted.owner) + " lacks " + wanted.declaration + clue);
    }

    /** Reflection lists members in no fixed order. */
    private static List<Member> sorted(List<Member> members) {
        List<Member> all = new ArrayList<>(members);
        all.sort(Comparator.comparing(Member::toString));
        return all;
    }

    private static void addNamed(Class<?> type, Signature wanted, List<Member> found) {
        List<Member> own = new ArrayList<>(List.of(wanted.isField ? type.getDeclaredFields() : type.getDeclaredMethods()));
        own.removeIf(member -> !member.getName().equals(wanted.name) || (member instanceof Method && ((Method) member).isBridge())
                || (wanted.isStatic && !Modifier.isStatic(member.getModifiers())));
        found.addAll(sorted(own));
        if (type.getSuperclass() != null) addNamed(type.getSuperclass(), wanted, found);
        for (Class<?> mixed : type.getInterfaces()) addNamed(mixed, wanted, found);
    }

    private static boolean takes(Executable candidate, Signature wanted, boolean exactly) throws ClassNotFoundException {
        Class<?>[] own = candidate.getParameterTypes();
        if (own.length != wanted.parameters.size()) return false;
        for (int at = 0; at < own.length; at++) {
            Class<?> given = type(wanted.parameters.get(at));
            boolean isWider = (given == int.class && own[at] == long.class) || boxed(own[at]).isAssignableFrom(boxed(given));
            // A type variable may have another bound, and so another erasure.
            boolean isBounded = given == Object.class && own[at] == Comparable.class
                    || given == Object[].class && own[at] == Comparable[].class;
            if (exactly ? own[at] != given : !isWider && !isBounded) return false;
        }
        return true;
    }
}
