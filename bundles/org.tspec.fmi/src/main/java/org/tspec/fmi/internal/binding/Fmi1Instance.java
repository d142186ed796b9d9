package org.tspec.fmi.internal.binding;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import no.ntnu.ihb.fmi4j.FmiStatus;
import no.ntnu.ihb.fmi4j.importer.fmi1.jni.Fmi1CoSimulationLibrary;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.Platform;

/**
 * An FMI 1.0 co-simulation instance, called through FMI4j. FMI 1 initialises in one call and has no outputs before it, so
 * the first read ends initialisation.
 */
final class Fmi1Instance implements FmiInstance {
    private final NativeLibrary library;
    private final Fmi1CoSimulationLibrary slave;
    private final NativeLibrary.Function doStep;
    private final NativeLibrary.Function freeInstance;
    private final long component;

    private double startTime;
    private double stopTime;
    private boolean initialized;

    /** FMI4j does not say why a library or a function is missing, so {@code library} has loaded it already. */
    static FmiInstance open(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        if (!Platform.current().architecture().equals("x86_64")
                || Platform.current().system().equals("darwin")) {
            throw new FmuFailure(library.name() + " is an FMI 1.0 FMU, which runs only on x86-64 Linux and Windows;"
                    + " export it as FMI 2.0 or 3.0");
        }
        return new Fmi1Instance(library, fmu);
    }

    private Fmi1Instance(NativeLibrary library, UnpackedFmu fmu) throws FmuFailure {
        this.library = library;
        doStep = library.function("DoStep");
        freeInstance = library.function("FreeSlaveInstance");
        library.begin(library.function("InstantiateSlave"));
        slave = new Fmi1CoSimulationLibrary(new File(fmu.library()), fmu.modelIdentifier());
        try {
            component = library.instantiated(
                    slave.instantiateSlave(library.name(), fmu.guid(), fmu.resources(), FmuLog.isOn()), fmu);
        } catch (FmuFailure failure) {
            slave.close();
            throw failure;
        }
    }

    @Override
    public void setUpExperiment(double start, double stop) {
        startTime = start;
        stopTime = stop;
    }

    @Override
    public void enterInitialization() {
        // FMI 1 takes start values from instantiation on.
    }

    @Override
    public void exitInitialization() throws FmuFailure {
        if (!initialized) {
            initialized = true;
            NativeLibrary.Function function = begin("InitializeSlave");
            finish(
                    function,
                    "tStart=" + startTime + ", tStop=" + stopTime,
                    slave.initializeSlave(component, startTime, stopTime));
        }
    }

    @Override
    public void step(double time, double size) throws FmuFailure {
        library.begin(doStep);
        FmiStatus status = slave.doStep(component, time, size, true);
        finish(
                doStep,
                library.logs() ? "currentCommunicationPoint=" + time + ", communicationStepSize=" + size : "",
                status);
    }

    @Override
    public void terminate() throws FmuFailure {
        NativeLibrary.Function function = begin("TerminateSlave");
        finish(function, "", slave.terminate(component));
    }

    @Override
    public void setText(Variable variable, String text) throws FmuFailure {
        NativeLibrary.Function function = begin("SetString");
        long[] references = {Integer.toUnsignedLong(variable.valueReference())};
        finish(
                function,
                "valueReferences=" + Arrays.toString(references),
                slave.setString(component, references, new String[] {text}));
    }

    private NativeLibrary.Function begin(String suffix) throws FmuFailure {
        NativeLibrary.Function function = library.function(suffix);
        library.begin(function);
        return function;
    }

    private void finish(NativeLibrary.Function function, String arguments, FmiStatus status) throws FmuFailure {
        if (library.logs()) {
            library.logResult(arguments, status.getCode());
        }
        library.check(function, status.getCode());
    }

    @Override
    public Transfer transfer(List<Variable> variables) throws FmuFailure {
        return new Fmi1Transfer(variables);
    }

    @Override
    public void close() {
        if (!library.isCorrupt()) {
            library.begin(freeInstance);
            slave.freeInstance(component);
            library.logResult("", "");
        }
        slave.close();
        library.close();
    }

    private final class Fmi1Transfer implements Transfer {
        private final List<Variable> variables;
        private final Variable.Type type;
        private final long[] references;
        private final double[] reals;
        private final int[] integers;
        private final boolean[] booleans;
        private final NativeLibrary.Function getter;
        private final NativeLibrary.Function setter;

        Fmi1Transfer(List<Variable> variables) throws FmuFailure {
            this.variables = List.copyOf(variables);
            type = variables.getFirst().type();
            references = variables.stream()
                    .mapToLong(variable -> Integer.toUnsignedLong(variable.valueReference()))
                    .toArray();
            reals = new double[references.length];
            integers = new int[references.length];
            booleans = new boolean[references.length];
            String suffix = switch (type) {
                case REAL -> "Real";
                case INTEGER -> "Integer";
                case BOOLEAN -> "Boolean";
                case STRING -> throw new IllegalArgumentException("text is not a signal");
            };
            getter = library.function("Get" + suffix);
            setter = library.function("Set" + suffix);
        }

        @Override
        public void write(double[][] columns, int row) throws FmuFailure {
            for (int index = 0; index < references.length; index++) {
                reals[index] = columns[index][row];
                library.requireInRange(variables.get(index), reals[index]);
                integers[index] = (int) reals[index];
                booleans[index] = reals[index] != 0;
            }
            library.begin(setter);
            FmiStatus status = switch (type) {
                case INTEGER -> slave.setInteger(component, references, integers);
                case BOOLEAN -> slave.setBoolean(component, references, booleans);
                case REAL, STRING -> slave.setReal(component, references, reals);
            };
            finish(setter, describe(), status);
        }

        @Override
        public void read(double[][] columns, int row) throws FmuFailure {
            exitInitialization();
            library.begin(getter);
            FmiStatus status = switch (type) {
                case INTEGER -> slave.getInteger(component, references, integers);
                case BOOLEAN -> slave.getBoolean(component, references, booleans);
                case REAL, STRING -> slave.getReal(component, references, reals);
            };
            for (int index = 0; index < references.length; index++) {
                if (type != Variable.Type.REAL) {
                    reals[index] = type == Variable.Type.INTEGER ? integers[index] : booleans[index] ? 1 : 0;
                }
                columns[index][row] = reals[index];
            }
            finish(getter, describe(), status);
        }

        private String describe() {
            return library.logs()
                    ? "valueReferences=" + Arrays.toString(references) + ", values=" + Arrays.toString(reals)
                    : "";
        }
    }
}
