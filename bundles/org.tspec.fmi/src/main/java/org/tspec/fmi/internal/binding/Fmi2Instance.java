package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tspec.fmi.Variable;

/** An FMI 2.0 co-simulation instance. */
final class Fmi2Instance implements Instance {
    private static final int WARNING = 1;
    private static final int DISCARD = 2;
    private static final int FATAL = 4;
    private static final List<String> STATUSES =
            List.of("fmi2OK", "fmi2Warning", "fmi2Discard", "fmi2Error", "fmi2Fatal", "fmi2Pending");
    private static final int TERMINATED_STATUS = 3;

    private final Arena arena = Arena.ofConfined();
    private final String name;
    private final SymbolLookup library;
    private final MemorySegment doStep;
    private final MemorySegment freeInstance;
    private final long component;

    /** After fmi2Fatal the standard allows no further call. */
    private boolean corrupt;

    /** {@code name} is the instance's name in the spec, and {@code resources} the URI of its resources folder. */
    Fmi2Instance(String name, Path libraryFile, String guid, String resources) throws FmuFailure {
        this.name = name;
        try {
            library = load(name, libraryFile, arena);
            doStep = function("fmi2DoStep");
            freeInstance = function("fmi2FreeInstance");
            component = Fmi2Calls.instantiate(
                    function("fmi2Instantiate"),
                    arena.allocateFrom(name),
                    arena.allocateFrom(guid),
                    arena.allocateFrom(resources));
            if (component == 0) {
                throw new FmuFailure(name + " could not be instantiated");
            }
        } catch (FmuFailure failure) {
            arena.close();
            throw failure;
        }
    }

    private static SymbolLookup load(String name, Path file, Arena arena) throws FmuFailure {
        try {
            return SymbolLookup.libraryLookup(file, arena);
        } catch (IllegalArgumentException _) {
            throw new FmuFailure("the library of " + name + " does not load (" + Natives.whyNotLoadable(file)
                    + "); install what it lacks, or export the FMU for this machine");
        }
    }

    private MemorySegment function(String symbol) throws FmuFailure {
        Optional<MemorySegment> found = library.find(symbol);
        if (found.isEmpty()) {
            throw new FmuFailure("the library of " + name + " lacks " + symbol + "; export the FMU for co-simulation");
        }
        return MemorySegment.ofAddress(found.get().address());
    }

    @Override
    public void setUpExperiment(double stopTime) throws FmuFailure {
        check("fmi2SetupExperiment", Fmi2Calls.setupExperiment(function("fmi2SetupExperiment"), component, stopTime));
    }

    @Override
    public void enterInitialization() throws FmuFailure {
        changeMode("fmi2EnterInitializationMode");
    }

    @Override
    public void exitInitialization() throws FmuFailure {
        changeMode("fmi2ExitInitializationMode");
    }

    @Override
    public void terminate() throws FmuFailure {
        changeMode("fmi2Terminate");
    }

    private void changeMode(String symbol) throws FmuFailure {
        check(symbol, Fmi2Calls.changeMode(function(symbol), component));
    }

    @Override
    public void step(double time, double size) throws FmuFailure {
        int status = Fmi2Calls.doStep(doStep, component, time, size);
        if (status == DISCARD && hasEndedTheRun()) {
            throw new FmuFailure(name + " ended the run");
        }
        check("fmi2DoStep", status);
    }

    private boolean hasEndedTheRun() throws FmuFailure {
        MemorySegment answer = arena.allocate(JAVA_INT);
        int status = Fmi2Calls.getStatus(function("fmi2GetBooleanStatus"), component, TERMINATED_STATUS, answer);
        return status <= WARNING && answer.get(JAVA_INT, 0) != 0;
    }

    @Override
    public void setText(Variable variable, String text) throws FmuFailure {
        long reference = arena.allocateFrom(JAVA_INT, variable.valueReference()).address();
        long value = arena.allocateFrom(ADDRESS, arena.allocateFrom(text)).address();
        check("fmi2SetString", Fmi2Calls.transfer(function("fmi2SetString"), component, reference, 1, value));
    }

    @Override
    public Transfer transfer(List<Variable> variables) throws FmuFailure {
        return new Fmi2Transfer(variables);
    }

    private void check(String call, int status) throws FmuFailure {
        if (status < 0 || status > WARNING) {
            corrupt |= status == FATAL;
            String answer = status > 0 && status < STATUSES.size() ? STATUSES.get(status) : "the status " + status;
            throw new FmuFailure(name + " answered " + call + " with " + answer);
        }
    }

    @Override
    public void close() {
        if (!corrupt) {
            Fmi2Calls.freeInstance(freeInstance, component);
        }
        arena.close();
    }

    private final class Fmi2Transfer implements Transfer {
        private final Variable.Type type;
        private final int count;
        private final long references;
        private final MemorySegment values;
        private final String getterName;
        private final String setterName;
        private final MemorySegment getter;
        private final MemorySegment setter;

        private Fmi2Transfer(List<Variable> variables) throws FmuFailure {
            type = variables.getFirst().type();
            count = variables.size();
            references = arena.allocateFrom(
                            JAVA_INT,
                            variables.stream()
                                    .mapToInt(Variable::valueReference)
                                    .toArray())
                    .address();
            values = arena.allocate(JAVA_DOUBLE, count);
            String suffix = switch (type) {
                case REAL -> "Real";
                case INTEGER -> "Integer";
                case BOOLEAN -> "Boolean";
                case STRING -> throw new IllegalArgumentException("text is not a signal");
            };
            getterName = "fmi2Get" + suffix;
            setterName = "fmi2Set" + suffix;
            getter = function(getterName);
            setter = function(setterName);
        }

        @Override
        public void write(double[][] columns, int row) throws FmuFailure {
            for (int index = 0; index < count; index++) {
                if (type == Variable.Type.REAL) {
                    values.setAtIndex(JAVA_DOUBLE, index, columns[index][row]);
                } else {
                    values.setAtIndex(JAVA_INT, index, (int) columns[index][row]);
                }
            }
            check(setterName, Fmi2Calls.transfer(setter, component, references, count, values.address()));
        }

        @Override
        public void read(double[][] columns, int row) throws FmuFailure {
            check(getterName, Fmi2Calls.transfer(getter, component, references, count, values.address()));
            for (int index = 0; index < count; index++) {
                if (type == Variable.Type.REAL) {
                    columns[index][row] = values.getAtIndex(JAVA_DOUBLE, index);
                } else {
                    int value = values.getAtIndex(JAVA_INT, index);
                    columns[index][row] = type == Variable.Type.BOOLEAN && value != 0 ? 1 : value;
                }
            }
        }
    }
}
