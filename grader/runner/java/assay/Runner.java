package assay;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.charset.StandardCharsets;

/** The Java runner. It speaks the protocol of sdk/assay/protocol.hpp on its standard streams. */
public final class Runner implements Runnable {
    private static final int ALONE = 0;
    private static final int CONTINUE = 2;
    private static final int VALUE_LIMIT = 16 << 20;
    private static final long LARGE_HEAP = 96 << 20;

    private final Line line = new Line();
    private final PrintStream log = System.err;
    private final File classes;
    private final Program.Code code;
    private final Console console;
    private final long costlyLoad;
    private final Tests tests;
    private boolean pristine;

    /** A suite's driver, which is built later, with the suite's own JUnit. */
    interface Tests {
        byte[] answer(String function, byte[] arguments) throws ReflectiveOperationException;

        static Tests load() throws ReflectiveOperationException {
            return (Tests) Class.forName("assay.Suite").getDeclaredConstructor().newInstance();
        }
    }

    private Runner(String[] arguments) throws IOException, ReflectiveOperationException {
        tests = SuiteClasses.SOURCES == null ? null : Tests.load();
        classes = new File(arguments[0]);
        code = new Program.Code(classes, true);
        console = new Console(Long.parseLong(arguments[2]) << 10);
        costlyLoad = Long.parseLong(arguments[3]);
    }

    /**
     * Arguments: the folder of classes, the stack in MB, the output limit in KB, and the steps of loading from which
     * classes are never reused.
     */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        new Thread(null, new Runner(arguments), "student", Long.parseLong(arguments[1]) << 20).start();
    }

    @Override
    public void run() {
        try {
            Threads.install();
            line.send(new byte[0]);
            for (byte[] request; (request = line.receive()) != null; ) line.send(answer(new Wire.Reader(request)).toByteArray());
            Runtime.getRuntime().halt(0);
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error error) {
            error.printStackTrace(log);
            Runtime.getRuntime().halt(1);
        }
    }

    static Method adapterMethod(String name) throws ReflectiveOperationException {
        for (Method method : Class.forName("Adapter").getDeclaredMethods()) {
            if (!method.getName().equals(name)) continue;
            method.setAccessible(true);
            return method;
        }
        throw new NoSuchMethodException("Adapter." + name);
    }

    static Object[] decode(Method method, byte[] encoded) throws ReflectiveOperationException {
        Parameter[] parameters = method.getParameters();
        Object[] arguments = new Object[parameters.length];
        Wire.Reader reader = new Wire.Reader(encoded);
        for (int at = 0; at < arguments.length; at++) arguments[at] = reader.value(parameters[at].getParameterizedType());
        return arguments;
    }

    /** Decodes the arguments, calls the adapter's method, and encodes what comes back. */
    static byte[] callAdapter(String function, byte[] encoded) throws ReflectiveOperationException {
        Method method = adapterMethod(function);
        Parameter[] parameters = method.getParameters();
        Object[] arguments = decode(method, encoded);
        Object result = method.invoke(null, arguments);
        Student.freezeCounts();
        Wire.Writer writer = new Wire.Writer();
        try {
            if (method.getReturnType() != void.class) writer.value(result);
            for (int at = 0; at < arguments.length; at++) {
                if (parameters[at].isAnnotationPresent(Changed.class)) writer.value(arguments[at]);
            }
        } catch (NullPointerException nullResult) {
            throw new InvocationTargetException(new InvocationTargetException(nullResult));
        }
        if (writer.size() > VALUE_LIMIT) throw new Stop(Stop.HUGE_VALUE, "");
        return writer.toByteArray();
    }

    private Wire.Writer answer(Wire.Reader request) throws ReflectiveOperationException {
        long isolation = request.integer();
        String function = request.text();
        byte[] arguments = request.bytes();
        Meter.stepLimit = request.integer();
        request.integer(); // The JVM's own maximum limits the heap.
        Meter.depthLimit = request.integer();
        Substitutes.sleepLimit = request.integer();
        Meter.listHotSpots = request.integer() != 0;
        Threads.limit = request.integer();
        for (int unused = 0; unused < 3; unused++) request.integer();
        int variant = (int) request.integer();
        pristine &= variant == Variant.chosen;
        Variant.chosen = variant;
        Meter.trapPlace = request.integer();
        Meter.trapCount = request.integer();

        ProgramRun.current = null;
        boolean isRun = function.equals(ProgramRun.FUNCTION);
        boolean isOperation = function.equals(Operation.FUNCTION);
        if (isRun) {
            isolation = ALONE;
            pristine = false;
        }
        if (isolation != CONTINUE) {
            Threads.forget();
            Substitutes.identities = 0;
            if (isOperation) Operation.VARIABLES.clear();
        }
        if (isolation != CONTINUE && !pristine) {
            Student.program = new Program(code);
            Meter.loadForks = 0;
            console.install();
            // Now that all of it is garbage, collecting it copies nothing.
            if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > LARGE_HEAP) System.gc();
        }
        console.clear();
        Substitutes.reset();
        Student.loadSteps = 0;
        Student.loading = false;
        Student.frozenCounts = null;
        Opening.absentFile = "";
        Refusals.events = 0;
        Threads.failure = null;
        Meter.stop = null;
        Meter.start();

        byte[] value = {};
        Throwable thrown = null;
        try {
            if (isRun) value = new ProgramRun(arguments, console.output, console.errors).run();
            else if (isOperation) value = Operation.answer(arguments, console);
            else if (function.equals(Explorer.FUNCTION)) value = Explorer.answer(arguments, classes, console);
            else if (function.equals(Shrinker.FUNCTION)) value = Shrinker.answer(arguments, classes, console);
            else if (tests != null && !function.isEmpty()) value = tests.answer(function, arguments);
            else if (function.startsWith(Spelling.FUNCTION)) value = Spelling.ofCall(function, arguments).getBytes(StandardCharsets.UTF_8);
            else if (!function.isEmpty()) value = callAdapter(function, arguments);
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error error) {
            thrown = error;
        }
        Program program = Student.program;
        if (Meter.stop != null) {
            thrown = Meter.stop;
            value = new byte[0];
        }
        if (Threads.failure != null) thrown = Threads.failure;
        if (thrown != null && Student.unwrap(thrown) instanceof OutOfMemoryError) {
            // Static fields may hold all the memory there is.
            program = null;
            Student.program = null;
            Student.program = new Program(code);
        }
        Student.freezeCounts();
        if (isOperation) {
            pristine = costlyLoad > 0 && !code.hasMutableStatics && Meter.stop == null && program != null && console.isIntact();
        } else {
            pristine = !isRun && tests == null && isolation == ALONE && thrown == null && Student.loadSteps < costlyLoad
                    && console.isIntact() && program.isPristine();
        }
        return reply(thrown, value);
    }

    private Wire.Writer reply(Throwable thrown, byte[] value) {
        Ending ending = new Ending(thrown);
        Meter.Counts counts = Student.frozenCounts;
        Wire.Writer reply = new Wire.Writer();
        boolean isShared = costlyLoad > 0 && code.canShareMachine && ending.kind != Stop.OUT_OF_MEMORY && ending.kind != Stop.STACK_OVERFLOW;
        boolean isSpent = (ProgramRun.current != null && !isShared) || Threads.anyRemain() || Opening.tooManyAreOpen();
        Refusals.noteSwallowed();
        int events = console.events() | Refusals.events | (isSpent ? Console.WORE_OUT_RUNNER : 0);
        reply.integer(ending.kind);
        reply.text(ending.detail);
        reply.bytes(value);
        reply.bytes(console.output.kept.toByteArray());
        reply.bytes(console.errors.kept.toByteArray());
        for (long number : new long[] {events, counts.blocks, counts.bytes, Student.loadSteps, counts.allocated, 0, counts.recursiveMethods}) {
            reply.integer(number);
        }
        reply.writeBytes(counts.recursion.toByteArray());
        reply.integer(counts.hotSpotCount);
        reply.writeBytes(counts.hotSpots.toByteArray());
        reply.integer(0); // No code addresses: the place is known.
        reply.text(ending.file);
        reply.integer(ending.line);
        reply.text(Opening.absentFile);
        reply.integer(Meter.loadForks);
        reply.integer(0); // No bytes are cleared for free.
        reply.integer(0); // Nor is any in fresh memory, as the JVM keeps its heap.
        reply.integer(Variant.REACHED.cardinality());
        for (int site = -1; (site = Variant.REACHED.nextSetBit(site + 1)) >= 0; ) reply.integer(site);
        Variant.REACHED.clear();
        if (ProgramRun.current != null) {
            reply.integer(ProgramRun.current.waits.size());
            for (int[] wait : ProgramRun.current.waits) {
                for (int offset : wait) reply.integer(offset);
            }
        }
        return reply;
    }
}
