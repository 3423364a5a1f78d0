package assay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** What the reference's class files show and reflection does not. A method is known as "Class.name", with "new" for a constructor. */
final class SourceClues implements Opcodes {
    /** Larger ones are sentinels and moduli, and a right answer may overflow or be slow on them. */
    private static final int LARGEST = 1_000_000;

    /** The constants of some code, which make good inputs for it. */
    static final class Constants {
        final Set<Double> numbers = new TreeSet<>();
        final Set<String> texts = new TreeSet<>();
    }

    final Map<String, String> files = new HashMap<>();
    final Map<String, Constants> constants = new HashMap<>();
    /** Each is a class, a space, and an exception that its code makes. */
    final Set<String> raised = new HashSet<>();
    /** The methods that javac wrote for a record. */
    final Set<String> implicit = new HashSet<>();
    /** By a method and its descriptor. */
    final Map<String, List<String>> parameterNames = new HashMap<>();

    void read(ClassNode type) {
        String name = type.name.replace('/', '.');
        files.put(name, String.valueOf(type.sourceFile));
        for (MethodNode method : type.methods) {
            String key = name + "." + (method.name.equals("<init>") ? Lookup.CONSTRUCTOR : method.name);
            parameterNames.put(key + method.desc, parametersOf(method));
            boolean isInMessage = false;
            for (AbstractInsnNode instruction : method.instructions) {
                String made = instruction.getOpcode() == NEW ? ((TypeInsnNode) instruction).desc : "";
                if (!made.isEmpty()) raised.add(name + " " + made.replace('/', '.'));
                isInMessage = instruction.getOpcode() != ATHROW && (isInMessage || made.matches(".*(Exception|Error)"));
                if (instruction instanceof InvokeDynamicInsnNode && ((InvokeDynamicInsnNode) instruction).bsm.getOwner().endsWith("/ObjectMethods")) {
                    implicit.add(key);
                } else if (!isInMessage && !method.name.matches("main|toString|hashCode")) {
                    for (Object constant : constantsOf(instruction)) {
                        for (String holder : List.of(key, files.get(name))) add(constants.computeIfAbsent(holder, any -> new Constants()), constant);
                    }
                }
            }
        }
    }

    private static void add(Constants to, Object constant) {
        if (constant instanceof String) to.texts.add((String) constant);
        if (!(constant instanceof Number)) return;
        double number = Double.parseDouble(constant.toString());
        if (Math.abs(number) <= LARGEST) to.numbers.add(number);
    }

    private static List<?> constantsOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode == BIPUSH || opcode == SIPUSH) return List.of(((IntInsnNode) instruction).operand);
        if (opcode >= ICONST_2 && opcode <= ICONST_5) return List.of(opcode - ICONST_0);
        if (opcode == LDC) return List.of(((LdcInsnNode) instruction).cst);
        if (opcode == LOOKUPSWITCH) return ((LookupSwitchInsnNode) instruction).keys;
        List<Integer> keys = new ArrayList<>();
        for (int at = 0; opcode == TABLESWITCH && at < ((TableSwitchInsnNode) instruction).labels.size(); at++) {
            keys.add(((TableSwitchInsnNode) instruction).min + at);
        }
        return keys;
    }

    private static List<String> parametersOf(MethodNode method) {
        List<String> names = new ArrayList<>();
        int slot = (method.access & ACC_STATIC) == 0 ? 1 : 0;
        for (Type parameter : Type.getArgumentTypes(method.desc)) {
            String name = "arg" + names.size();
            for (LocalVariableNode local : method.localVariables == null ? List.<LocalVariableNode>of() : method.localVariables) {
                if (local.index == slot) name = local.name;
            }
            names.add(name);
            slot += parameter.getSize();
        }
        return names;
    }
}
