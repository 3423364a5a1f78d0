package assay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The classes of a JUnit suite. Reading one enables its tests and takes the clock out of its timeouts. */
final class SuiteClasses implements Opcodes {
    /** The paths of the suite's sources, a line each; null where there is no suite. */
    static final String SOURCES = System.getProperty("assay.suite");
    /** The source of each class, by the class's name. */
    static final Map<String, String> FILES = new HashMap<>();
    /** These three are by a class's name, or by that, "#" and a method's. */
    static final Set<String> DISABLED = new HashSet<>();
    static final Map<String, Integer> LINES = new HashMap<>();
    static final Map<String, Long> MILLISECONDS = new HashMap<>();

    private static final String TIMEOUTS = "assay/Timeouts";
    private static final String RULE = "org/junit/rules/Timeout";

    private SuiteClasses() {}

    /** Does nothing to a class of another source. */
    static void read(ClassNode type, Map<String, ClassNode> all) {
        String source = sourceOf(type);
        if (source == null) return;
        String name = type.name.replace('/', '.');
        FILES.put(name, source);
        if (enable(type.visibleAnnotations)) DISABLED.add(name);
        for (MethodNode method : type.methods) {
            if (enable(method.visibleAnnotations)) DISABLED.add(name + "#" + method.name);
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                // A factory of arguments may have the name of its test, but has no annotation.
                if (instruction instanceof LineNumberNode && method.visibleAnnotations != null) {
                    LINES.putIfAbsent(name + "#" + method.name, ((LineNumberNode) instruction).line);
                }
                if (instruction instanceof MethodInsnNode) rewriteTimedCall(type, method, (MethodInsnNode) instruction);
            }
            long limit = takeTimeout(method, type, all);
            if (limit <= 0 || method.instructions.size() == 0) continue;
            MILLISECONDS.put(name + "#" + method.name, limit);
            method.instructions.insert(Instrumenter.list(new LdcInsnNode(limit), call("within", "(J)J"), new InsnNode(POP2)));
        }
    }

    private static String sourceOf(ClassNode type) {
        String inPackage = "/" + type.name.substring(0, type.name.lastIndexOf('/') + 1) + type.sourceFile;
        String found = null;
        for (String path : SOURCES == null ? new String[0] : SOURCES.split("\n")) {
            if (path.endsWith(inPackage) || (found == null && path.endsWith("/" + type.sourceFile))) found = path;
        }
        return found;
    }

    private static AnnotationNode find(List<AnnotationNode> annotations, String type) {
        for (AnnotationNode annotation : annotations == null ? List.<AnnotationNode>of() : annotations) {
            if (annotation.desc.equals("L" + type + ";")) return annotation;
        }
        return null;
    }

    private static boolean enable(List<AnnotationNode> annotations) {
        return annotations != null && (annotations.remove(find(annotations, "org/junit/Ignore"))
                || annotations.remove(find(annotations, "org/junit/jupiter/api/Disabled")));
    }

    /** Names and values take turns in the list. */
    private static List<Object> valuesOf(AnnotationNode annotation) {
        return annotation == null || annotation.values == null ? new ArrayList<>() : annotation.values;
    }

    /** In milliseconds; 0 if there is none. */
    private static long takeTimeout(MethodNode method, ClassNode type, Map<String, ClassNode> all) {
        List<Object> values = valuesOf(find(method.visibleAnnotations, "org/junit/Test"));
        if (values.contains("timeout")) return (Long) values.set(values.indexOf("timeout") + 1, 0L);
        if (method.visibleAnnotations == null) return 0;
        String timeout = "org/junit/jupiter/api/Timeout";
        values = valuesOf(find(method.visibleAnnotations, timeout));
        boolean isTest = false;
        for (AnnotationNode annotation : method.visibleAnnotations) isTest |= annotation.desc.contains("Test");
        for (ClassNode owner = type; isTest && values.isEmpty() && owner != null; ) {
            values = valuesOf(find(owner.visibleAnnotations, timeout));
            owner = all.get(owner.name.substring(0, Math.max(0, owner.name.lastIndexOf('$'))).replace('/', '.'));
        }
        if (values.isEmpty()) return 0;
        String unit = values.contains("unit") ? ((String[]) values.get(values.indexOf("unit") + 1))[1] : "SECONDS";
        return Math.max(1, TimeUnit.valueOf(unit).toMillis((Long) values.get(values.indexOf("value") + 1)));
    }

    private static MethodInsnNode call(String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, TIMEOUTS, name, descriptor);
    }

    private static void rewriteTimedCall(ClassNode type, MethodNode method, MethodInsnNode call) {
        boolean isNewRule = call.owner.equals(RULE) && call.name.equals("<init>") && !RULE.equals(type.superName);
        if (call.owner.startsWith(RULE) && (isNewRule || call.desc.endsWith(")L" + RULE + ";"))) {
            method.instructions.insert(call, Instrumenter.list(new InsnNode(DUP), call("disarm", "(Ljava/lang/Object;)V")));
        }
        if (!call.owner.equals("org/junit/jupiter/api/Assertions") || !call.name.startsWith("assertTimeout")) return;
        // The duration is the first argument, so the others wait in spare locals.
        int others = Type.getArgumentTypes(call.desc).length - 1;
        InsnList before = new InsnList();
        for (int at = 0; at < others; at++) before.add(new VarInsnNode(ASTORE, method.maxLocals + at));
        before.add(call("entering", "(Ljava/time/Duration;)Ljava/time/Duration;"));
        for (int at = others - 1; at >= 0; at--) before.add(new VarInsnNode(ALOAD, method.maxLocals + at));
        method.instructions.insertBefore(call, before);
        method.instructions.insert(call, call("leaving", "()V"));
    }
}
