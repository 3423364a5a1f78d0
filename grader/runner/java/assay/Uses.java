package assay;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Lists what the classes in a folder use of the library, as far as the methods with the names in a
 * file lead, and the main of the program that the property assay.main names. Each line has the kind of use, its name, the source file and the line.
 */
public final class Uses {
    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Set<String> entries;
    private final Set<String> reachedClasses = new HashSet<>();
    private final Set<String> called = new HashSet<>();
    private final Set<MethodNode> read = new HashSet<>();
    private String place;

    private Uses(Set<String> entries) {
        this.entries = entries;
    }

    public static void main(String[] arguments) throws IOException {
        Uses uses = new Uses(new HashSet<>(Files.readAllLines(Path.of(arguments[1]))));
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            for (Path file : files.filter(Files::isRegularFile).toArray(Path[]::new)) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_FRAMES);
                uses.classes.put(type.name, type);
            }
        }
        String program = System.getProperty("assay.main");
        if (program != null) uses.callMain(program);
        uses.readAll();
    }

    /** The one that Program.findMain would run. */
    private void callMain(String simpleName) {
        String found = null;
        for (ClassNode type : classes.values()) {
            if (found != null && !type.name.equals(simpleName) && !type.name.endsWith("/" + simpleName)) continue;
            if (type.methods.stream().anyMatch(Uses::isMain)) found = type.name;
        }
        if (found == null) return;
        called.add(found + "main([Ljava/lang/String;)V");
        called.add(found + "main()V");
    }

    private static boolean isMain(MethodNode method) {
        return method.name.equals("main") && (method.desc.equals("([Ljava/lang/String;)V")
                || (method.desc.equals("()V") && (method.access & Opcodes.ACC_PRIVATE) == 0));
    }

    private void readAll() {
        for (int before = -1; before != read.size(); ) {
            before = read.size();
            for (ClassNode type : classes.values()) {
                for (MethodNode method : type.methods) {
                    if (!read.contains(method) && isReached(type, method)) read(type, method);
                }
            }
        }
    }

    private boolean isReached(ClassNode type, MethodNode method) {
        String simpleName = type.name.replaceAll(".*[/$]", "");
        if (entries.contains(method.name.equals("<init>") ? simpleName : method.name)) return true;
        if (called.contains(type.name + method.name + method.desc)) return true;
        if (!reachedClasses.contains(type.name) || method.name.equals("<init>")) return false;
        if ((method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) != 0) return method.name.equals("<clinit>");
        // The library calls what overrides its own methods, and a subclass may implement an interface with this one.
        return reachedClasses.stream().map(this::supertypesOf).filter(family -> family.contains(type.name)).flatMap(List::stream)
                .anyMatch(above -> called.contains(above + method.name + method.desc) || libraryDeclares(above, method.name));
    }

    private void read(ClassNode type, MethodNode method) {
        read.add(method);
        reachedClasses.addAll(supertypesOf(type.name));
        place = type.sourceFile + "\t0";
        Map<String, String> fieldsByType = new TreeMap<>();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof LineNumberNode) {
                place = type.sourceFile + "\t" + ((LineNumberNode) instruction).line;
            } else if (instruction instanceof TypeInsnNode) {
                useClass(((TypeInsnNode) instruction).desc);
            } else if (instruction instanceof FieldInsnNode) {
                FieldInsnNode field = (FieldInsnNode) instruction;
                useClass(field.owner);
                if (classes.containsKey(field.owner)) continue;
                print("function", field.owner + "." + field.name);
                fieldsByType.put(field.desc, field.owner + "." + field.name);
            } else if (instruction instanceof MethodInsnNode) {
                MethodInsnNode call = (MethodInsnNode) instruction;
                call(call.owner, call.name, call.desc, call.getOpcode() == Opcodes.INVOKESTATIC);
                // As people know it: System.out.println.
                String field = fieldsByType.get(Type.getObjectType(call.owner).getDescriptor());
                if (field != null) print("method", field + "." + call.name);
            } else if (instruction instanceof InvokeDynamicInsnNode) {
                for (Object argument : ((InvokeDynamicInsnNode) instruction).bsmArgs) {
                    if (!(argument instanceof Handle)) continue;
                    Handle handle = (Handle) argument;
                    call(handle.getOwner(), handle.getName(), handle.getDesc(), handle.getTag() == Opcodes.H_INVOKESTATIC);
                }
            }
        }
    }

    private void call(String owner, String name, String descriptor, boolean isStatic) {
        useClass(owner);
        for (String above : name.equals("<init>") ? List.of(owner) : supertypesOf(owner)) {
            called.add(above + name + descriptor);
            ClassNode own = classes.get(above);
            if (own != null && own.methods.stream().anyMatch(method -> method.name.equals(name) && method.desc.equals(descriptor))) return;
            if (own == null && (above.equals(owner) || libraryDeclares(above, name))) print(isStatic ? "function" : "method", above + "." + name);
        }
    }

    private void useClass(String name) {
        if (classes.containsKey(name)) reachedClasses.addAll(supertypesOf(name));
        else print("class", name);
    }

    /** The class itself first. */
    private List<String> supertypesOf(String name) {
        List<String> all = new ArrayList<>(List.of(name));
        for (int next = 0; next < all.size(); ++next) {
            List<String> direct = new ArrayList<>();
            ClassNode own = classes.get(all.get(next));
            Class<?> library = libraryClass(all.get(next));
            if (own != null) {
                direct.add(own.superName);
                direct.addAll(own.interfaces);
            } else if (library != null) {
                if (library.getSuperclass() != null) direct.add(Type.getInternalName(library.getSuperclass()));
                for (Class<?> implemented : library.getInterfaces()) direct.add(Type.getInternalName(implemented));
            }
            direct.stream().filter(above -> above != null && !all.contains(above)).forEach(all::add);
        }
        return all;
    }

    private boolean libraryDeclares(String owner, String name) {
        Class<?> library = libraryClass(owner);
        return library != null && Stream.of(library.getDeclaredMethods()).map(Method::getName).anyMatch(name::equals);
    }

    private Class<?> libraryClass(String name) {
        try {
            return classes.containsKey(name) ? null : Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private void print(String kind, String name) {
        System.out.println(kind + "\t" + name.replaceAll("[/$]", ".") + "\t" + place);
    }
}
