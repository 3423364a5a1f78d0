package assay;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * An adapter's way to the student's classes. It goes by name, so a package line does no harm and a
 * missing method is reported with the signature that is wanted.
 */
public final class Student {
    static Program program;
    static long loadSteps;
    static boolean loading;
    static Meter.Counts frozenCounts;

    private Student() {}

    /** A method or constructor of the student's. */
    public static final class Member {
        private final Executable executable;

        private Member(Executable executable) {
            this.executable = executable;
            executable.setAccessible(true);
        }

        /** Calls a static method or a constructor. */
        public Object call(Object... arguments) throws ReflectiveOperationException {
            return callOn(null, arguments);
        }

        /** What the student's code throws comes out inside an InvocationTargetException. */
        public Object callOn(Object target, Object... arguments) throws ReflectiveOperationException {
            if (executable instanceof Constructor) return ((Constructor<?>) executable).newInstance(arguments);
            return ((Method) executable).invoke(target, arguments);
        }
    }

    /**
     * Finds a member by its declaration, such as {@code "public static long sum(int[] values)"} or,
     * for a constructor, {@code "public Counter(int start)"}. Access is not enforced.
     */
    public static Member member(String className, String declaration) {
        loading = true;
        loadSteps += Meter.apart(() -> program.find(className));
        loading = false;
        Class<?> type = program.find(className);
        if (type == null) throw Meter.halt(Stop.MISMATCHED, "there is no class " + className + "; the class must have exactly that name, in " + className + ".java");

        List<String> words = List.of(declaration.substring(0, declaration.indexOf('(')).split(" "));
        String name = words.get(words.size() - 1);
        List<String> parameters = new ArrayList<>();
        for (String parameter : withoutTypeArguments(declaration.substring(declaration.indexOf('(') + 1, declaration.indexOf(')'))).split(",")) {
            if (!parameter.isBlank()) parameters.add(parameter.trim().split(" ")[0]);
        }
        for (Executable candidate : name.equals(className) ? List.of(type.getDeclaredConstructors()) : methodsOf(type)) {
            if (takes(candidate, parameters) && (candidate instanceof Constructor || fits((Method) candidate, words))) {
                return new Member(candidate);
            }
        }
        throw Meter.halt(Stop.MISMATCHED, explainMismatch(type, words, parameters, declaration));
    }

    /** Without the one that the Instrumenter adds. */
    private static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>(List.of(type.getDeclaredMethods()));
        methods.removeIf(method -> method.isSynthetic() && method.getName().equals("hashCode"));
        return methods;
    }

    /** Says how the nearest method differs, if there is one of that name or nearly. */
    private static String explainMismatch(Class<?> type, List<String> words, List<String> parameters, String declaration) {
        String[] head = withoutTypeArguments(String.join(" ", words)).split(" ");
        String name = head[head.length - 1];
        Method nearest = null;
        List<Method> methods = methodsOf(type);
        methods.sort(Comparator.comparing(Method::toString));
        for (Method method : methods) {
            if (method.getName().equalsIgnoreCase(name) && (nearest == null || takes(method, parameters))) nearest = method;
        }
        if (nearest == null || head.length < 2) return type.getSimpleName() + " lacks " + declaration;
        String result = nearest.getReturnType().getSimpleName();
        String fault = !nearest.getName().equals(name) ? "has other capitals than " + name
                : !takes(nearest, parameters) ? "takes (" + String.join(", ", parametersOf(nearest)) + "), not (" + String.join(", ", parameters) + ")"
                : !result.equals(head[head.length - 2]) ? "returns " + result + ", not " + head[head.length - 2]
                : "is not static";
        return type.getSimpleName() + "." + nearest.getName() + " " + fault + "; declare it as " + declaration;
    }

    /** Counts only this part of an adapter's work, not the set-up before or the reading after. */
    public static <T> T measured(Callable<T> part) throws Exception {
        loadSteps += Meter.steps();
        Meter.start();
        T result = part.call();
        freezeCounts();
        return result;
    }

    static void freezeCounts() {
        if (frozenCounts == null) frozenCounts = Meter.counts();
    }

    static Throwable unwrap(Throwable thrown) {
        boolean wrapper = thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError;
        return wrapper && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
    }

    private static String withoutTypeArguments(String text) {
        int close = text.indexOf('>');
        return close < 0 ? text : withoutTypeArguments(text.substring(0, text.lastIndexOf('<', close)) + text.substring(close + 1));
    }

    private static List<String> parametersOf(Executable candidate) {
        List<String> own = new ArrayList<>();
        for (Class<?> type : candidate.getParameterTypes()) own.add(type.getSimpleName());
        return own;
    }

    private static boolean takes(Executable candidate, List<String> parameters) {
        List<String> erased = parametersOf(candidate);
        Type[] declared = candidate.getGenericParameterTypes();
        boolean isSame = erased.size() == parameters.size();
        for (int at = 0; isSame && at < erased.size(); at++) {
            isSame = matches(parameters.get(at), erased.get(at), declared.length == erased.size() ? declared[at] : null);
        }
        return isSame;
    }

    /** A type variable may have any name. */
    private static boolean matches(String wanted, String erased, Type declared) {
        if (declared instanceof GenericArrayType && wanted.endsWith("[]")) {
            return wanted.equals(erased) || matches(wanted.substring(0, wanted.length() - 2), "", ((GenericArrayType) declared).getGenericComponentType());
        }
        return wanted.equals(erased) || (declared instanceof TypeVariable && (wanted.equals(declared.getTypeName()) || wanted.matches("[A-Z]\\d?")));
    }

    private static boolean fits(Method method, List<String> words) {
        String[] head = withoutTypeArguments(String.join(" ", words)).split(" ");
        return method.getName().equals(head[head.length - 1])
                && matches(head[head.length - 2], method.getReturnType().getSimpleName(), method.getGenericReturnType())
                && (Modifier.isStatic(method.getModifiers()) || !words.contains("static"));
    }
}
