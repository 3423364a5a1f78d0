package assay;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The members of the reference that a student's code must have too, and the provided ones, as reflection lists them. */
final class Api {
    /** What the rubric and the sources' comments say. The order is that of Specification in harness/like_reference/recording.hpp. */
    static final class Specification {
        final List<String> studentsFiles;
        final List<String> providedFiles;
        final List<String> without;
        final List<String> anyOrder;
        /** Each is a check's name, a space, and an exception that its Javadoc names. */
        final List<String> documented;
        /** Each is a check's name, a space, and a Promise. */
        final List<String> promises;
        final Map<String, List<String>> values = new TreeMap<>();

        Specification(Wire.Reader reader) {
            studentsFiles = reader.texts();
            providedFiles = reader.texts();
            without = reader.texts();
            anyOrder = reader.texts();
            documented = reader.texts();
            promises = reader.texts();
            for (long left = reader.integer(); left > 0; left--) values.put(reader.text(), reader.texts());
        }
    }

    /** A method, constructor or field. */
    static final class Entry {
        final Signature signature = new Signature();
        Class<?> owner;
        /** Such as "Stack.push". Overloads share one. */
        String name;
        /** False if it is provided or abstract, and so only serves to check others. */
        boolean isChecked;
        Type[] parameters;
        Type result;
        /** For each parameter, what the rubric allows; null where it is silent. */
        final List<Domain> domains = new ArrayList<>();
        /** The exceptions that it is said to throw, by their simple names. */
        final Set<String> promised = new TreeSet<>();
        final Set<Promise> promises = EnumSet.noneOf(Promise.class);

        boolean says(Promise... any) {
            return List.of(any).stream().anyMatch(promises::contains);
        }

        boolean isConstructor() {
            return signature.name.equals(Lookup.CONSTRUCTOR);
        }

        boolean givesContainer() {
            return isContainer(result);
        }

        boolean takesContainer() {
            return List.of(parameters).stream().anyMatch(Entry::isContainer);
        }

        boolean mayKeepContainer() {
            return takesContainer() && (isConstructor() || signature.changes);
        }

        private static boolean isContainer(Type type) {
            Class<?> erased = Types.erased(type);
            Term.Kind kind = erased.getName().startsWith("java.util.") ? Arguments.kindOf(erased) : null;
            return erased.isArray() || (kind != null && kind.isContainer());
        }
    }

    final List<Entry> entries = new ArrayList<>();
    /** The classes that students write or are given. */
    final Set<Class<?>> classes = new LinkedHashSet<>();
    /** What is not checked, and why. */
    final Map<String, String> unchecked = new TreeMap<>();
    /** What is wrong in the rubric. */
    final Set<String> faults = new TreeSet<>();
    private final Set<String> unknown = new TreeSet<>();

    private final Specification specification;
    private final SourceClues clues;
    private final Map<Signature, Entry> bySignature = new HashMap<>();

    Api(Specification specification, SourceClues clues) throws ClassNotFoundException {
        this.specification = specification;
        this.clues = clues;
        unknown.addAll(specification.without);
        unknown.addAll(specification.anyOrder);
        unknown.addAll(specification.values.keySet());
        List<Class<?>> inner = new ArrayList<>();
        for (String name : Student.program.names()) {
            Class<?> type = Student.program.loadClass(name);
            if (!(isStudents(type) || specification.providedFiles.contains(clues.files.get(name))) || type.getCanonicalName() == null
                    || type.isSynthetic() || Modifier.isPrivate(type.getModifiers()) || Throwable.class.isAssignableFrom(type)) continue;
            boolean isOpen = !isStudents(type) || Modifier.isPublic(type.getModifiers()) || clues.files.get(name).equals(type.getSimpleName() + ".java");
            (isOpen ? classes : inner).add(type);
        }
        // A class such as a list's node is the student's own affair, unless the members of another take or return it.
        List<Class<?>> pending = new ArrayList<>(classes);
        while (!pending.isEmpty()) {
            int known = entries.size();
            addMembers(pending.remove(0));
            for (Entry entry : entries.subList(known, entries.size())) {
                for (Class<?> used : Types.classesIn(entry.result, entry.parameters)) {
                    if (inner.remove(used) && classes.add(used)) pending.add(used);
                }
            }
        }
        for (String name : unknown) faults.add("'" + name + "' names no class, member or parameter that the reference has and that is checked");
        for (Class<?> type : inner) {
            if (!type.isMemberClass()) unchecked.put(Lookup.shortName(type.getName()), "it is not public, and no checked member takes or returns it");
        }
    }

    Entry entryOf(Signature signature) {
        return bySignature.get(signature);
    }

    boolean isStudents(Class<?> type) {
        return specification.studentsFiles.contains(clues.files.get(type.getName()));
    }

    /** The class, or the nearest above it that students have too. */
    String sharedNameOf(Class<?> type) {
        String file = clues.files.get(type.getName());
        boolean isShared = file == null || (!Modifier.isPrivate(type.getModifiers()) && !type.isAnonymousClass()
                && (isStudents(type) || specification.providedFiles.contains(file)));
        return isShared ? type.getSimpleName() : sharedNameOf(type.getSuperclass());
    }

    private static boolean isOfObject(Member member) {
        return member.getName().matches("toString|equals|hashCode|compareTo|iterator|main");
    }

    /** Whether it implements an interface's method. That has to be public, and so does not show whether the class hides its helpers. */
    private static boolean isOfInterface(Member member) {
        for (Class<?> type = member.getDeclaringClass(); type != null; type = type.getSuperclass()) {
            for (Class<?> promised : type.getInterfaces()) {
                for (Method method : promised.getMethods()) {
                    if (method.getName().equals(member.getName())) return true;
                }
            }
        }
        return false;
    }

    private void addMembers(Class<?> type) {
        List<Member> members = new ArrayList<>(List.of(type.getDeclaredMethods()));
        members.removeIf(method -> method.getName().equals("main") || clues.implicit.contains(type.getName() + "." + method.getName())
                || (type.isEnum() && Modifier.isStatic(method.getModifiers()) && method.getName().matches("values|valueOf")));
        boolean keepsRestPrivate = isStudents(type) && members.stream().anyMatch(
                method -> !method.isSynthetic() && Modifier.isPublic(method.getModifiers()) && !isOfObject(method)
                        && !isOfInterface(method));
        for (Field field : type.getDeclaredFields()) {
            if (isStudents(type) && Modifier.isStatic(field.getModifiers()) && Modifier.isPublic(field.getModifiers()) && !field.isEnumConstant()) {
                unchecked.put(Lookup.shortName(type.getName()) + "." + field.getName(), "it is a static field");
            }
            if (!Modifier.isStatic(field.getModifiers()) && (!isStudents(type) || Modifier.isPublic(field.getModifiers()))) members.add(field);
        }
        members.removeIf(member -> member.isSynthetic() || Modifier.isPrivate(member.getModifiers()));
        boolean hasObjects = !isStudents(type) || type.getSuperclass() != Object.class || type.getInterfaces().length > 0
                || members.stream().anyMatch(member -> !Modifier.isStatic(member.getModifiers()));
        if (hasObjects && !Modifier.isAbstract(type.getModifiers()) && (!type.isMemberClass() || Modifier.isStatic(type.getModifiers()))) {
            List<Member> constructors = new ArrayList<>(List.of(type.getDeclaredConstructors()));
            constructors.removeIf(one -> one.isSynthetic() || Modifier.isPrivate(one.getModifiers()));
            if (constructors.stream().anyMatch(one -> Modifier.isPublic(one.getModifiers()))) constructors.removeIf(one -> !Modifier.isPublic(one.getModifiers()));
            members.addAll(constructors);
        }
        members.sort(Comparator.comparing((Member member) -> member instanceof Constructor ? "" : member.getName()).thenComparing(Member::toString));
        for (Member member : members) {
            Entry entry = entryFor(member);
            boolean isHelper = member instanceof Method && (Modifier.isProtected(member.getModifiers())
                    || (keepsRestPrivate && !Modifier.isPublic(member.getModifiers())));
            // A provided toString is left out: it may call a student's toString, whose text nobody has specified.
            if (isListed(specification.without, entry) || (!entry.isChecked && member.getName().equals("toString"))) continue;
            if (isHelper) {
                if (entry.isChecked) unchecked.put(entry.name, "it is not public");
                continue;
            }
            entries.add(entry);
            bySignature.put(entry.signature, entry);
        }
    }

    private boolean isListed(List<String> names, Entry entry) {
        List<String> own = List.of(entry.name, Lookup.shortName(entry.owner.getName()));
        unknown.removeIf(name -> own.contains(name) && names.contains(name));
        return own.stream().anyMatch(names::contains);
    }

    private Entry entryFor(Member member) {
        Entry entry = new Entry();
        Signature signature = entry.signature;
        entry.owner = member.getDeclaringClass();
        signature.owner = entry.owner.getName();
        signature.name = member instanceof Constructor ? Lookup.CONSTRUCTOR : member.getName();
        signature.isStatic = Modifier.isStatic(member.getModifiers());
        signature.isField = member instanceof Field;
        entry.name = Lookup.shortName(signature.owner) + "." + signature.name;
        entry.isChecked = isStudents(entry.owner) && (!Modifier.isAbstract(member.getModifiers()) || entry.owner.isEnum());
        entry.result = member instanceof Field ? ((Field) member).getGenericType()
                : member instanceof Method ? ((Method) member).getGenericReturnType() : entry.owner;
        entry.parameters = new Type[0];
        signature.declaration = (signature.isStatic ? "static " : "")
                + (entry.isConstructor() ? entry.owner.getSimpleName() : Types.spell(entry.result) + " " + signature.name);
        if (member instanceof Executable) addParameters(entry, (Executable) member);
        signature.ordered = isListed(specification.anyOrder, entry) ? 0 : Types.orderedDepthsOf(entry.result == void.class ? entry.parameters : new Type[] {entry.result});
        signature.effect = entry.result == void.class ? Signature.Effect.NOTHING
                : entry.result == int.class && signature.name.matches("compare(To)?") ? Signature.Effect.SIGN : Signature.Effect.RESULT;
        // Any hash will do that equal objects share.
        if (signature.declaration.equals("int hashCode()")) {
            signature.effect = Signature.Effect.SAME_HASH;
            entry.parameters = new Type[] {entry.owner};
            entry.domains.add(null);
        }
        for (String line : specification.documented) {
            if (line.startsWith(entry.name + " ")) entry.promised.add(line.substring(entry.name.length() + 1));
        }
        for (Promise promise : Promise.values()) {
            if (specification.promises.contains(entry.name + " " + promise)) entry.promises.add(promise);
        }
        signature.takesSorted = entry.says(Promise.TAKES_SORTED);
        signature.argumentsOrdered = signature.ordered == 0 ? 0 : Types.orderedDepthsOf(entry.parameters);
        return entry;
    }

    private void addParameters(Entry entry, Executable member) {
        entry.parameters = member.getGenericParameterTypes();
        String descriptor = member instanceof Method ? org.objectweb.asm.Type.getMethodDescriptor((Method) member)
                : org.objectweb.asm.Type.getConstructorDescriptor((Constructor<?>) member);
        List<String> names = clues.parameterNames.get(entry.signature.owner + "." + entry.signature.name + descriptor);
        List<String> declared = new ArrayList<>();
        for (int at = 0; at < entry.parameters.length; at++) {
            entry.signature.parameters.add(member.getParameterTypes()[at].getTypeName());
            declared.add(Types.spell(entry.parameters[at]) + " " + names.get(at));
            List<String> allowed = null;
            for (String prefix : List.of("", entry.signature.name + ".", entry.name + ".")) {
                allowed = specification.values.getOrDefault(prefix + names.get(at), allowed);
                unknown.remove(prefix + names.get(at));
            }
            entry.domains.add(allowed == null ? null : new Domain(allowed));
            String fault = allowed == null ? null : entry.domains.get(at).faultFor(entry.parameters[at]);
            if (fault != null) faults.add("the parameter " + names.get(at) + " of " + entry.name + " " + fault);
        }
        entry.signature.declaration += "(" + String.join(", ", declared) + ")";
        for (Class<?> thrown : member.getExceptionTypes()) {
            if (thrown != Exception.class && thrown != Throwable.class) entry.promised.add(thrown.getSimpleName());
        }
    }
}
