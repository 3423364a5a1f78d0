package assay;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Rewrites the reference to show what its inputs reach, and what of its behaviour is an accident: overflow, rounding,
 * the order of a hash table, and chance. The rewritten code calls the public members.
 */
public final class Probes implements Opcodes {
    /** For each comparison, which of five ways its operands were seen to lie: far or just apart, or equal. */
    static final BitSet REACHED = new BitSet();
    static boolean hasOverflowed;
    /** What this call used that a check cannot repeat; null if nothing. */
    static String outsideInfluence;
    /** The share by which each rounded result is moved. */
    static double nudge;

    private static final String SELF = "assay/Probes";
    private static final String ORDER = "assay/HashOrder";
    private static final int WAYS = 5;
    private static final Map<String, String> TABLES = Map.of("java/util/HashMap", ORDER + "$Table", "java/util/HashSet", ORDER + "$Keys");
    private static final Map<Integer, String> ARITHMETIC = Map.ofEntries(
            Map.entry(IADD, "add(II)I"), Map.entry(ISUB, "subtract(II)I"), Map.entry(IMUL, "multiply(II)I"),
            Map.entry(LADD, "add(JJ)J"), Map.entry(LSUB, "subtract(JJ)J"), Map.entry(LMUL, "multiply(JJ)J"),
            Map.entry(DADD, "add(DD)D"), Map.entry(DSUB, "subtract(DD)D"), Map.entry(DMUL, "multiply(DD)D"),
            Map.entry(DDIV, "divide(DD)D"), Map.entry(L2I, "narrow(J)I"), Map.entry(D2I, "narrow(D)I"), Map.entry(D2L, "truncate(D)J"));

    private int sites;
    /** Whether the code has anything that rounding or a hash order could change. */
    boolean rounds;
    boolean hashes;

    private static MethodInsnNode call(String owner, String method) {
        return new MethodInsnNode(INVOKESTATIC, owner, method.substring(0, method.indexOf('(')), method.substring(method.indexOf('(')));
    }

    void rewrite(ClassNode type) {
        for (MethodNode method : type.methods) {
            // A hash is meant to overflow.
            boolean isHash = method.name.matches("(?i).*hash.*");
            Deque<TypeInsnNode> unmade = new ArrayDeque<>();
            InsnList code = method.instructions;
            for (AbstractInsnNode instruction : code.toArray()) {
                int opcode = instruction.getOpcode();
                rounds |= opcode == DADD || opcode == DSUB || opcode == DMUL || opcode == DDIV;
                if (ARITHMETIC.containsKey(opcode) && !isHash) {
                    code.set(instruction, call(SELF, ARITHMETIC.get(opcode)));
                } else if (opcode == NEW && TABLES.containsKey(((TypeInsnNode) instruction).desc)) {
                    unmade.push((TypeInsnNode) instruction);
                } else if (instruction instanceof MethodInsnNode) {
                    rewriteCall(code, (MethodInsnNode) instruction, unmade);
                } else if (opcode == GETSTATIC && ((FieldInsnNode) instruction).owner.equals("java/lang/System") && ((FieldInsnNode) instruction).name.equals("in")) {
                    // A Scanner in a field may never be read.
                    if (!method.name.startsWith("<")) code.insertBefore(instruction, influence("standard input"));
                } else {
                    watchComparison(code, instruction);
                }
            }
        }
    }

    private void watchComparison(InsnList code, AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        InsnList watch = new InsnList();
        if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
            watch = Instrumenter.list(new InsnNode(DUP2), new LdcInsnNode(sites++), call(SELF, "compare(III)V"));
        } else if (opcode >= IFEQ && opcode <= IFLE) {
            watch = Instrumenter.list(new InsnNode(DUP), new InsnNode(ICONST_0), new LdcInsnNode(sites++), call(SELF, "compare(III)V"));
        } else if (opcode == IFNULL || opcode == IFNONNULL) {
            watch = Instrumenter.list(new InsnNode(DUP), new LdcInsnNode(sites++), call(SELF, "test(Ljava/lang/Object;I)V"));
        } else if (opcode == LCMP || opcode == DCMPL || opcode == DCMPG) {
            if (opcode != LCMP) code.insertBefore(instruction, new InsnNode(opcode == DCMPG ? ICONST_1 : ICONST_M1));
            code.insertBefore(instruction, new LdcInsnNode(sites++));
            code.set(instruction, call(SELF, opcode == LCMP ? "compare(JJI)I" : "compare(DDII)I"));
        } else if (opcode == ATHROW || (opcode >= IRETURN && opcode <= RETURN) || opcode == GOTO) {
            watch = Instrumenter.list(new InsnNode(ACONST_NULL), new LdcInsnNode(sites++), call(SELF, "test(Ljava/lang/Object;I)V"));
        }
        if (watch.size() > 0) code.insertBefore(instruction, watch);
    }

    /** A switch on a string goes by its hash. */
    private static boolean isSwitch(AbstractInsnNode instruction) {
        return instruction.getOpcode() == LOOKUPSWITCH || instruction.getOpcode() == TABLESWITCH;
    }

    private static InsnList influence(String what) {
        return Instrumenter.list(new LdcInsnNode(what), call(SELF, "use(Ljava/lang/String;)V"));
    }

    private void rewriteCall(InsnList code, MethodInsnNode call, Deque<TypeInsnNode> unmade) {
        String name = call.owner + "." + call.name;
        if (name.matches("java/(.*Random\\w*\\.(?!<init>|current|setSeed).*|lang/Math\\.random|util/Collections\\.shuffle|util/UUID\\.randomUUID)")) {
            code.insertBefore(call, influence("random numbers"));
        } else if (name.matches("java/(lang/System\\.(nanoTime|currentTimeMillis)|time/.*\\.now|util/Calendar\\.getInstance)") || (name + call.desc).equals("java/util/Date.<init>()V")) {
            code.insertBefore(call, influence("the clock"));
        } else if (name.matches("java/(io/(File\\w*|RandomAccessFile)|nio/file/\\w+)\\..*") || (name + call.desc).matches("java/io/Print\\w+\\.<init>\\(Ljava/lang/String.*")) {
            code.insertBefore(call, influence("files"));
        } else if (call.name.equals("<init>") && TABLES.containsKey(call.owner) && !unmade.isEmpty()) {
            call.owner = TABLES.get(call.owner);
            unmade.pop().desc = call.owner;
            hashes = true;
        } else if (name.matches("java/util/((Set|Map)\\.(of|ofEntries|copyOf)|stream/Stream\\.collect)")) {
            String made = call.desc.substring(call.desc.indexOf(')') + 2, call.desc.length() - 1);
            code.insert(call, Instrumenter.list(call(ORDER, "adopt(Ljava/lang/Object;)Ljava/lang/Object;"), new TypeInsnNode(CHECKCAST, made)));
            hashes = true;
        } else if (call.name.equals("hashCode") && call.desc.endsWith(")I") && !isSwitch(call.getNext())) {
            code.insert(call, call(ORDER, "hash(I)I"));
            hashes = true;
        }
    }

    public static void use(String what) {
        outsideInfluence = what;
        Meter.halt(Stop.GARBLED, "");
    }

    private static void reach(int site, double difference) {
        REACHED.set(site * WAYS + (difference == 0 ? 2 : difference < -1 ? 0 : difference < 0 ? 1 : difference <= 1 ? 3 : 4));
    }

    public static void test(Object value, int site) {
        reach(site, value == null ? 0 : 1);
    }

    public static void compare(int left, int right, int site) {
        reach(site, (double) left - right);
    }

    public static int compare(long left, long right, int site) {
        reach(site, (double) left - right);
        return Long.compare(left, right);
    }

    public static int compare(double left, double right, int unordered, int site) {
        reach(site, left - right);
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered;
    }

    public static int narrow(long value) {
        hasOverflowed |= value != (int) value;
        return (int) value;
    }

    public static int narrow(double value) {
        hasOverflowed |= !(Math.abs(value) < Integer.MAX_VALUE);
        return (int) value;
    }

    public static long truncate(double value) {
        hasOverflowed |= !(Math.abs(value) < 0x1p53);
        return (long) value;
    }

    public static int add(int left, int right) {
        return narrow((long) left + right);
    }

    public static int subtract(int left, int right) {
        return narrow((long) left - right);
    }

    public static int multiply(int left, int right) {
        return narrow((long) left * right);
    }

    public static long add(long left, long right) {
        hasOverflowed |= Math.abs((double) left + right) > 0x1p63;
        return left + right;
    }

    public static long subtract(long left, long right) {
        hasOverflowed |= Math.abs((double) left - right) > 0x1p63;
        return left - right;
    }

    public static long multiply(long left, long right) {
        hasOverflowed |= Math.abs((double) left * right) > 0x1p63;
        return left * right;
    }

    /** A number that needs the last bits of a double has been rounded. */
    private static double rounded(double result, double left, double right) {
        long bits = Double.doubleToRawLongBits(result) | Double.doubleToRawLongBits(left) | Double.doubleToRawLongBits(right);
        return (bits & 0xfff) == 0 ? result : result + nudge * Math.abs(result);
    }

    private static double roundedSum(double left, double right) {
        // What is left after cancelling is as uncertain as the operands were.
        return left + right + (rounded(left, left + right, right) - left);
    }

    public static double add(double left, double right) {
        return nudge == 0 ? left + right : roundedSum(left, right);
    }

    public static double subtract(double left, double right) {
        return nudge == 0 ? left - right : roundedSum(left, -right);
    }

    public static double multiply(double left, double right) {
        return rounded(left * right, left, right);
    }

    public static double divide(double left, double right) {
        return rounded(left / right, left, right);
    }
}
