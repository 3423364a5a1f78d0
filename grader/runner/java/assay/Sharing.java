package assay;

import java.util.Collection;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Whether runs of a whole program can share a JVM: whether none could leave a trace in it, or find one. */
final class Sharing {
    private static final String[] PACKAGES = {"java/lang/", "java/util/", "java/io/", "java/math/", "java/text/",
        "java/util/function/", "java/util/stream/", "java/util/regex/", "java/nio/file/", "java/nio/charset/"};
    /** The classes of those packages that hold or show some of the JVM's own state. */
    private static final String STATEFUL = " Class ClassLoader Console FileDescriptor IO IdentityHashMap Module Package"
            + " Preferences ResourceBundle Runtime ServiceLoader StackWalker ThreadLocal TimeZone Timer WeakHashMap ";
    private static final String OF_SYSTEM = " arraycopy currentTimeMillis exit lineSeparator nanoTime ";

    private Sharing() {}

    static boolean isSafe(Collection<ClassNode> classes) {
        boolean hasEnum = false;
        boolean hashes = false;
        for (ClassNode type : classes) {
            hasEnum |= (type.access & Opcodes.ACC_ENUM) != 0;
            for (MethodNode method : type.methods) {
                for (AbstractInsnNode instruction : method.instructions) {
                    if (!(instruction instanceof MethodInsnNode)) continue;
                    MethodInsnNode call = (MethodInsnNode) instruction;
                    if (!isSafe(call)) return false;
                    hashes |= call.owner.startsWith("java/util/Hash") || call.owner.endsWith("/Collectors") || call.name.startsWith("hash");
                }
            }
        }
        // The hash of an enum's constant depends on all that the JVM has run.
        return !(hasEnum && hashes);
    }

    private static boolean isSafe(MethodInsnNode call) {
        if (!call.owner.startsWith("java") && !call.owner.startsWith("sun/")) return true;
        int end = call.owner.lastIndexOf('/') + 1;
        String type = call.owner.substring(end);
        if (type.equals("System")) return OF_SYSTEM.contains(" " + call.name + " ");
        if (type.equals("Thread")) return call.name.equals("sleep");
        if (call.name.equals("setDefault") || STATEFUL.contains(" " + type + " ")) return false;
        for (String known : PACKAGES) {
            if (known.length() == end && call.owner.startsWith(known)) return true;
        }
        return false;
    }
}
