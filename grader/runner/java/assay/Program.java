package assay;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** One loading of the student's classes. A new one has fresh static state, in the same JVM. */
final class Program extends ClassLoader {
    /** The student's compiled classes, ready to be defined any number of times. */
    static final class Code {
        final Map<String, byte[]> classes = new TreeMap<>();
        final Set<String> withStaticState = new HashSet<>();
        final boolean canShareMachine;
        /** Whether a static field may change or hold what does, an enum's constants aside. */
        boolean hasMutableStatics;

        Code(File folder, boolean instrumented) throws IOException {
            this(folder, instrumented, null);
        }

        /** {@code rewriter} may be null. */
        Code(File folder, boolean instrumented, Consumer<ClassNode> rewriter) throws IOException {
            Map<String, ClassNode> parsed = new TreeMap<>();
            read(folder, parsed);
            Set<String> threadTypes = new HashSet<>(Set.of("java/lang/Thread"));
            for (ClassNode type : parsed.values()) {
                if (threadTypes.contains(type.superName)) threadTypes.add(type.name);
            }
            canShareMachine = Sharing.isSafe(parsed.values());
            Instrumenter instrumenter = new Instrumenter(parsed.values());
            for (Map.Entry<String, ClassNode> entry : parsed.entrySet()) {
                Instrumenter.guard(entry.getValue());
                if (rewriter != null) rewriter.accept(entry.getValue());
                SuiteClasses.read(entry.getValue(), parsed);
                if (instrumented) classes.put(entry.getKey(), instrumenter.instrument(entry.getValue(), threadTypes));
                else if (SuiteClasses.FILES.containsKey(entry.getKey())) classes.put(entry.getKey(), Instrumenter.bytesOf(entry.getValue()));
                for (FieldNode field : entry.getValue().fields) {
                    hasMutableStatics |= (entry.getValue().access & Opcodes.ACC_ENUM) != 0 && (field.access & (Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC)) == 0;
                    boolean constant = (field.access & Opcodes.ACC_FINAL) != 0 && field.value != null;
                    if ((field.access & Opcodes.ACC_STATIC) == 0 || constant) continue;
                    withStaticState.add(entry.getKey());
                    hasMutableStatics |= (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) == 0;
                }
            }
            Meter.reserveMethods(instrumenter.methodCount());
        }

        private void read(File folder, Map<String, ClassNode> parsed) throws IOException {
            for (File file : Objects.requireNonNull(folder.listFiles())) {
                if (file.isDirectory()) read(file, parsed);
                if (!file.getName().endsWith(".class")) continue;
                byte[] bytes = Files.readAllBytes(file.toPath());
                ClassNode type = Instrumenter.parse(bytes);
                String name = type.name.replace('/', '.');
                parsed.put(name, type);
                classes.put(name, bytes);
            }
        }
    }

    private static final int LARGEST_SNAPSHOT = 4096;

    private final Code code;
    private final Map<String, Class<?>> initialised = new HashMap<>();
    private final List<Field> watchedFields = new ArrayList<>();
    private final List<Object> initialValues = new ArrayList<>();
    private final Set<String> unwatched;
    /** If so, a call that skipped the loading would number its objects otherwise. */
    private boolean hashedWhileLoading;

    Program(Code code) {
        super(Program.class.getClassLoader());
        this.code = code;
        unwatched = new HashSet<>(code.withStaticState);
    }

    /** The student's classes come first, so that one may be called Adapter. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = name.startsWith("assay.") ? null : code.classes.get(name);
        if (bytes == null) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    /** A suite's resources are in the working folder. */
    @Override
    protected URL findResource(String name) {
        if (SuiteClasses.SOURCES == null) return null;
        try {
            if (new File(name).exists()) return new File(name).toURI().toURL();
            // Libraries look for their settings as a matter of course.
            if (Opening.absentFile.isEmpty() && !name.matches("(?:META-INF|mockito-extensions)/.*|.*\\.(?:class|properties)")) Opening.absentFile = name;
            return null;
        } catch (MalformedURLException unnamed) {
            return null;
        }
    }

    boolean hasMutableStatics() {
        return code.hasMutableStatics;
    }

    Set<String> names() {
        return code.classes.keySet();
    }

    boolean holds(String className) {
        return code.classes.containsKey(className);
    }

    /** The class of this name in any package, initialised; null if there is none. */
    Class<?> find(String simpleName) {
        if (initialised.containsKey(simpleName)) return initialised.get(simpleName);
        for (String name : code.classes.keySet()) {
            if (!name.equals(simpleName) && !name.endsWith("." + simpleName)) continue;
            try {
                int identities = Substitutes.identities;
                Class<?> type = Class.forName(name, true, this);
                hashedWhileLoading |= Substitutes.identities != identities;
                initialised.put(simpleName, type);
                watch(type);
                return type;
            } catch (ReflectiveOperationException error) {
                throw new Stop(Stop.RUNNER_FAULT, error.toString());
            }
        }
        return null;
    }

    /** The main of the class with this name in any package, or else of any class; null if there is none. */
    Method findMain(String simpleName) throws ClassNotFoundException {
        Method found = null;
        for (String name : code.classes.keySet()) {
            if (found != null && !name.equals(simpleName) && !name.endsWith("." + simpleName)) continue;
            Method own = mainOf(loadClass(name));
            if (own != null) found = own;
        }
        return found;
    }

    /** Since Java 25, it need be neither public nor static, nor take the arguments. */
    private static Method mainOf(Class<?> type) {
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals("main") || method.getReturnType() != void.class) continue;
            if (List.of(method.getParameterTypes()).equals(List.of(String[].class))) return method;
            if (method.getParameterCount() == 0 && !Modifier.isPrivate(method.getModifiers())) found = method;
        }
        return found;
    }

    private void watch(Class<?> type) throws IllegalAccessException {
        boolean complete = true;
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            Object value = field.get(null);
            boolean smallArray = value != null && value.getClass().isArray()
                    && value.getClass().getComponentType().isPrimitive() && Array.getLength(value) <= LARGEST_SNAPSHOT;
            complete &= smallArray || value == null || value instanceof String || field.getType().isPrimitive();
            if (smallArray) {
                Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
                System.arraycopy(value, 0, copy, 0, Array.getLength(value));
                value = copy;
            }
            watchedFields.add(field);
            initialValues.add(value);
        }
        if (complete) unwatched.remove(type.getName());
    }

    /** Whether all static state is provably as it was after loading, so that this can be reused. */
    boolean isPristine() throws IllegalAccessException {
        if (hashedWhileLoading || !unwatched.isEmpty()) return false;
        for (int at = 0; at < watchedFields.size(); at++) {
            if (!Objects.deepEquals(initialValues.get(at), watchedFields.get(at).get(null))) return false;
        }
        return true;
    }
}
