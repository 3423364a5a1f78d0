package assay;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Rewrites a student's classes to report to the Meter. No jump is added, so stack maps stay valid. */
final class Instrumenter implements Opcodes {
    private static final String METER = "assay/Meter";
    private static final String WORK = "assay/LibraryWork";
    private static final String SUBSTITUTES = "assay/Substitutes";
    private static final String THREADS = "assay/Threads";
    private static final String OPENING = "assay/Opening";
    private static final String REFUSALS = "assay/Refusals";
    private static final String OBJECT = "java/lang/Object";
    /** See toolchain/java/pruning.cpp. */
    private static final String UNBUILT = "assay: not built ";
    private static final int VERSION_BYTE = 7;

    /** Library methods, and the name of what replaces each. */
    private static final Map<String, String> REPLACED = Map.of(
            "java/lang/System.exit(I)V", "exit",
            "java/lang/Runtime.exit(I)V", "exit",
            "java/lang/Runtime.halt(I)V", "exit",
            "java/lang/Thread.sleep(J)V", "sleep",
            "java/util/concurrent/TimeUnit.sleep(J)V", "sleep",
            "java/lang/System.nanoTime()J", "nanoTime",
            "java/lang/System.currentTimeMillis()J", "currentTimeMillis",
            "java/lang/Math.random()D", "random",
            "java/util/Collections.shuffle(Ljava/util/List;)V", "shuffle");

    /** A class with the descriptor that it is opened on, and what stands for it in StandardStreams. */
    private static final Map<String, String> STANDARD_STREAMS = Map.of(
            "java/io/FileInputStream in", "InputBytes",
            "java/io/FileOutputStream out", "OutputBytes",
            "java/io/FileReader in", "InputText",
            "java/io/FileWriter out", "OutputText");

    private int methodCount;
    private int placeCount;

    /** Code that asks whether more input is ready was written for a file, and not for a keyboard. */
    private boolean asksIfReady;

    Instrumenter(Collection<ClassNode> classes) {
        for (ClassNode type : classes) {
            for (MethodNode method : type.methods) {
                for (AbstractInsnNode call : method.instructions) {
                    asksIfReady |= call instanceof MethodInsnNode && ((MethodInsnNode) call).name.equals("ready");
                }
            }
        }
    }

    int methodCount() {
        return methodCount;
    }

    static ClassNode parse(byte[] bytes) {
        ClassNode type = new ClassNode();
        // ASM refuses any version newer than itself, though Java 18 to 25 left the format as it was.
        byte[] relabelled = bytes.clone();
        relabelled[VERSION_BYTE] = (byte) Math.min(bytes[VERSION_BYTE], V17);
        new ClassReader(relabelled).accept(type, 0);
        type.version = bytes[VERSION_BYTE];
        return type;
    }

    /** Comes before any rewriting, which names the grader itself. */
    static void guard(ClassNode type) {
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (namesGrader(instruction)) method.instructions.insertBefore(instruction, call(REFUSALS, "reachingGrader", "()V"));
                if (instruction instanceof LdcInsnNode && ((LdcInsnNode) instruction).cst.toString().startsWith(UNBUILT)) {
                    method.instructions.insert(instruction, list(new InsnNode(DUP), call(SUBSTITUTES, "unbuilt", "(Ljava/lang/String;)V")));
                }
            }
        }
    }

    byte[] instrument(ClassNode type, Set<String> threadTypes) {
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0) instrument(method, methodCount++, threadTypes);
        }
        if (inheritsIdentityHash(type)) addHashCode(type);
        return bytesOf(type);
    }

    static byte[] bytesOf(ClassNode type) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static boolean inheritsIdentityHash(ClassNode type) {
        for (MethodNode method : type.methods) {
            if (method.name.equals("hashCode") && method.desc.equals("()I")) return false;
        }
        return OBJECT.equals(type.superName) && (type.access & ACC_INTERFACE) == 0;
    }

    /** The JVM's identity hashes depend on all that it has run, and so would the order of a HashSet. */
    private static void addHashCode(ClassNode type) {
        String field = "assay$hash";
        type.fields.add(new FieldNode(ACC_PRIVATE | ACC_TRANSIENT | ACC_SYNTHETIC, field, "J", null, null));
        MethodNode method = new MethodNode(ACC_PUBLIC | ACC_SYNTHETIC, "hashCode", "()I", null, null);
        method.instructions = list(new VarInsnNode(ALOAD, 0), new InsnNode(DUP), new InsnNode(DUP),
                new FieldInsnNode(GETFIELD, type.name, field, "J"), call(SUBSTITUTES, "identity", "(Ljava/lang/Object;J)J"),
                new InsnNode(DUP2_X1), new FieldInsnNode(PUTFIELD, type.name, field, "J"), new InsnNode(L2I),
                new InsnNode(IRETURN));
        type.methods.add(method);
    }

    private static MethodInsnNode call(String owner, String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, owner, name, descriptor);
    }

    static InsnList list(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        for (AbstractInsnNode instruction : instructions) list.add(instruction);
        return list;
    }

    private InsnList step() {
        return list(new LdcInsnNode(placeCount++), call(METER, "step", "(I)V"));
    }

    private void instrument(MethodNode method, int id, Set<String> threadTypes) {
        InsnList code = method.instructions;
        for (AbstractInsnNode instruction : code.toArray()) {
            int opcode = instruction.getOpcode();
            if (changesAttributes(instruction)) code.insertBefore(instruction, call(REFUSALS, "changingAttributes", "()V"));
            // Every loop has a jump, so a step before each one counts the blocks that run.
            if (instruction instanceof JumpInsnNode || opcode == TABLESWITCH || opcode == LOOKUPSWITCH || opcode == ATHROW) {
                code.insertBefore(instruction, step());
            } else if (opcode >= IRETURN && opcode <= RETURN) {
                code.insertBefore(instruction, list(new LdcInsnNode(id), call(METER, "leave", "(I)V")));
            } else if (opcode == NEWARRAY || opcode == ANEWARRAY || opcode == MULTIANEWARRAY) {
                chargeResult(code, instruction, opcode == MULTIANEWARRAY ? "madeNested" : "made");
            } else if (instruction instanceof MethodInsnNode) {
                rewriteCall(method, (MethodInsnNode) instruction, threadTypes);
            } else if (opcode == GETSTATIC && ((FieldInsnNode) instruction).owner.equals("java/io/FileDescriptor")) {
                replaceStandardStream((FieldInsnNode) instruction);
                ((FieldInsnNode) instruction).name = "err"; // The other two are the line to the checker.
            }
        }
        reportCaughtExceptions(method);
        code.insert(list(new LdcInsnNode(id), call(METER, "enter", "(I)V")));
        code.insert(step());
    }

    /** javac makes {@code new T(FileDescriptor.in)} into NEW, DUP, GETSTATIC and INVOKESPECIAL. */
    private static void replaceStandardStream(FieldInsnNode descriptor) {
        AbstractInsnNode copy = descriptor.getPrevious();
        if (copy == null || copy.getOpcode() != DUP || copy.getPrevious().getOpcode() != NEW) return;
        TypeInsnNode made = (TypeInsnNode) copy.getPrevious();
        String standIn = STANDARD_STREAMS.get(made.desc + " " + descriptor.name);
        if (standIn == null || descriptor.getNext().getOpcode() != INVOKESPECIAL) return;
        made.desc = "assay/StandardStreams$" + standIn;
        ((MethodInsnNode) descriptor.getNext()).owner = made.desc;
    }

    private static void chargeResult(InsnList code, AbstractInsnNode after, String hook) {
        code.insert(after, list(new InsnNode(DUP), call(WORK, hook, "(Ljava/lang/Object;)V")));
    }

    /** Whether the instruction refers to package assay. Such code compiles if the student hands in classes with the names of ours. */
    private static boolean namesGrader(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode) return ((MethodInsnNode) instruction).owner.startsWith("assay/");
        if (instruction instanceof FieldInsnNode) return ((FieldInsnNode) instruction).owner.startsWith("assay/");
        Object constant = instruction instanceof LdcInsnNode ? ((LdcInsnNode) instruction).cst : null;
        return constant instanceof Type && ((Type) constant).getDescriptor().startsWith("Lassay/");
    }

    /** The sandbox skips such a change, and reports success. */
    private static boolean changesAttributes(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode) return ((FieldInsnNode) instruction).name.equals("COPY_ATTRIBUTES");
        return instruction instanceof MethodInsnNode && ((MethodInsnNode) instruction).name.startsWith("set")
                && ((MethodInsnNode) instruction).owner.matches("java/io/File|java/nio/file/(Files|attribute/.*)");
    }

    private static boolean findsClass(MethodInsnNode call) {
        return call.name.matches("forName|loadClass|findClass") && call.desc.endsWith(")Ljava/lang/Class;");
    }

    private static boolean startsProcess(MethodInsnNode call) {
        return (call.name.equals("start") && call.owner.equals("java/lang/ProcessBuilder"))
                || (call.owner.equals("java/lang/Runtime") && call.name.equals("exec"));
    }

    private static boolean usesPool(MethodInsnNode call) {
        return call.owner.matches("java/util/(Timer|concurrent/(.*Executor.*|ForkJoin.*|CompletableFuture))")
                || (call.owner.startsWith("java/") && call.name.startsWith("parallel"));
    }

    private static boolean mayOpenFile(MethodInsnNode call) {
        return call.owner.startsWith("java/nio/") || (call.name.equals("<init>") && call.owner.matches("java/(io/.*|util/Formatter)"));
    }

    private static void reportCaughtExceptions(MethodNode method) {
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (block.type == null) continue; // A finally block throws it on.
            AbstractInsnNode first = block.handler;
            while (first.getOpcode() < 0) first = first.getNext();
            method.instructions.insertBefore(first, list(new InsnNode(DUP), call(OPENING, "caught", "(Ljava/lang/Throwable;)V")));
        }
    }

    /** These methods of File throw nothing when the sandbox refuses them. */
    private static InsnList reportUseOfFile(MethodInsnNode call) {
        if (call.name.equals("renameTo")) return list(new InsnNode(DUP2), call(REFUSALS, "using", "(Ljava/io/File;Ljava/io/File;)V"));
        boolean isUse = call.desc.startsWith("()") && call.name.matches("mkdirs?|delete|createNewFile|list|listFiles");
        return isUse ? list(new InsnNode(DUP), call(REFUSALS, "using", "(Ljava/io/File;)V")) : list();
    }

    private void rewriteCall(MethodNode method, MethodInsnNode call, Set<String> threadTypes) {
        InsnList code = method.instructions;
        Opening.possible |= mayOpenFile(call);
        Refusals.mayBeSwallowed |= call.name.equals("<init>") && call.owner.matches("java/(io/Print.*|util/Formatter)");
        if (call.owner.equals("java/io/File")) code.insertBefore(call, reportUseOfFile(call));
        boolean isReader = call.owner.equals("java/util/Scanner") || (call.owner.equals("java/io/InputStreamReader") && !asksIfReady);
        if (isReader && call.name.equals("<init>") && call.desc.startsWith("(Ljava/io/InputStream;")) {
            InsnList wrapping = list(call("assay/StandardStreams", "keyboard", "(Ljava/io/InputStream;)Ljava/io/InputStream;"));
            // A character set may follow the stream.
            if (Type.getArgumentTypes(call.desc).length == 2) {
                wrapping.insert(new InsnNode(SWAP));
                wrapping.add(new InsnNode(SWAP));
            }
            code.insertBefore(call, wrapping);
        }
        if (findsClass(call)) code.insert(call, list(new InsnNode(DUP), call(REFUSALS, "found", "(Ljava/lang/Class;)V")));
        String replacement = REPLACED.get(call.owner + "." + call.name + call.desc);
        if (replacement != null) {
            String receiver = call.getOpcode() == INVOKESTATIC ? "" : "L" + call.owner + ";";
            code.set(call, call(SUBSTITUTES, replacement, "(" + receiver + call.desc.substring(1)));
        } else if (call.name.equals("at") && call.desc.equals("(I)I") && call.getOpcode() == INVOKESTATIC && call.owner.matches("(.*/)?AssayVariant\\d+")) {
            call.owner = "assay/Variant";
        } else if (startsProcess(call)) {
            code.insertBefore(call, call(SUBSTITUTES, "spawn", "()V"));
        } else if (usesPool(call)) {
            code.insertBefore(call, call(THREADS, "pooling", "()V"));
        } else if (threadTypes.contains(call.owner) && call.getOpcode() != INVOKESTATIC && (call.name + call.desc).matches("(start|join)\\(\\)V")) {
            code.insertBefore(call, list(new InsnNode(DUP), call(THREADS, call.name + "ing", "(Ljava/lang/Object;)V")));
        } else if (call.owner.equals("java/util/Random") && call.name.equals("<init>") && call.desc.equals("()V")) {
            code.insertBefore(call, call(SUBSTITUTES, "seed", "()J"));
            call.desc = "(J)V";
        } else if (call.owner.startsWith("java/") || call.owner.startsWith("[")) {
            code.insertBefore(call, step());
            LibraryWork.Kind kind = LibraryWork.kindOf(call.owner, call.name, call.desc);
            if (kind != null) code.insertBefore(call, reportArguments(call, kind, method.maxLocals));
            boolean makesArray = call.desc.contains(")[") || (call.owner.startsWith("[") && call.name.equals("clone"));
            if (makesArray || call.desc.endsWith(")Ljava/lang/String;")) chargeResult(code, call, "made");
        }
    }

    /** Moves a call's arguments to spare locals, reports them, and puts them back. */
    private static InsnList reportArguments(MethodInsnNode call, LibraryWork.Kind kind, int firstSpare) {
        Type[] types = Type.getArgumentTypes(call.desc);
        InsnList code = new InsnList();
        for (int at = types.length - 1; at >= 0; at--) code.add(new VarInsnNode(types[at].getOpcode(ISTORE), firstSpare + 2 * at));
        boolean hasReceiver = call.getOpcode() != INVOKESTATIC && !call.name.equals("<init>");
        code.add(new InsnNode(hasReceiver ? DUP : ACONST_NULL));
        if (kind == LibraryWork.Kind.WALK) {
            code.add(list(new VarInsnNode(ILOAD, firstSpare), call(WORK, "beforeWalk", "(Ljava/lang/Object;I)V")));
        } else {
            int receiver = firstSpare + 2 * types.length;
            code.add(list(new VarInsnNode(ASTORE, receiver), new LdcInsnNode(kind.ordinal()), new LdcInsnNode(types.length + 1),
                    new TypeInsnNode(ANEWARRAY, OBJECT), new InsnNode(DUP), new LdcInsnNode(0),
                    new VarInsnNode(ALOAD, receiver), new InsnNode(AASTORE)));
            for (int at = 0; at < types.length; at++) {
                code.add(list(new InsnNode(DUP), new LdcInsnNode(at + 1)));
                code.add(boxed(types[at], firstSpare + 2 * at));
                code.add(new InsnNode(AASTORE));
            }
            code.add(call(WORK, "before", "(I[Ljava/lang/Object;)V"));
        }
        for (int at = 0; at < types.length; at++) code.add(new VarInsnNode(types[at].getOpcode(ILOAD), firstSpare + 2 * at));
        return code;
    }

    private static InsnList boxed(Type type, int local) {
        AbstractInsnNode load = new VarInsnNode(type.getOpcode(ILOAD), local);
        if (type.getSort() == Type.INT) return list(load, call("java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;"));
        if (type.getSort() == Type.LONG) return list(load, call("java/lang/Long", "valueOf", "(J)Ljava/lang/Long;"));
        return list(type.getSort() >= Type.ARRAY ? load : new InsnNode(ACONST_NULL));
    }
}
