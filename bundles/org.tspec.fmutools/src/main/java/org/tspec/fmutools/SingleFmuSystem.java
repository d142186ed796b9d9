package org.tspec.fmutools;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;

/** One FMU as a system of its own, whose signals have the names of its variables. */
record SingleFmuSystem(
        FmuArchive fmu, long startNanos, List<Variable> inputs, List<Variable> outputs, long timeoutNanos) {
    Simulator on(WorkerPool workers, StepSize step, List<StartValue> startValues) {
        Ports ports = ports(step, startNanos, inputs, outputs);
        var instance = new SystemModel.Instance(
                name(fmu.file()),
                fmu,
                startValues,
                inputs.stream().collect(Collectors.groupingBy(Variable::name)),
                byName(outputs));
        return workers.simulator(new SystemModel(ports, List.of(instance), timeoutNanos, Coupling.NONE));
    }

    /** Signals that have the names of these variables. */
    static Ports ports(StepSize step, long startNanos, List<Variable> inputs, List<Variable> outputs) {
        List<Ports.Out> observed = outputs.stream()
                .map(output -> new Ports.Out(output.name(), output.unit(), null))
                .toList();
        return new Ports(
                step, startNanos, inputs.stream().map(SingleFmuSystem::port).toList(), observed);
    }

    private static Ports.In port(Variable input) {
        boolean whole = input.type() != Variable.Type.REAL;
        return new Ports.In(input.name(), input.unit(), null, input.start(), whole, input.enumeration());
    }

    SingleFmuSystem withCallLog(Path file) {
        return new SingleFmuSystem(fmu.withCallLog(file), startNanos, inputs, outputs, timeoutNanos);
    }

    static Outcome simulate(Simulator simulator, Stimulus stimulus) {
        return simulator.simulate(List.of(stimulus)).getFirst();
    }

    /** A failure's message for a user who has flags, and no spec. */
    String failureMessage(Outcome.Aborted failure) {
        return failureMessage(failure, timeoutNanos);
    }

    static String failureMessage(Outcome.Aborted failure, long timeoutNanos) {
        if (failure.cause() != Outcome.Cause.TIMED_OUT) {
            return failure.message();
        }
        return "the simulation timed out after " + Times.format(timeoutNanos)
                + " of wall time; if it needs longer, raise --timeout"
                + failure.message().lines().skip(1).map(logged -> "\n" + logged).collect(Collectors.joining());
    }

    /** The file's name without its extension. */
    static String name(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)(?<=.)\\.fmu$", "");
    }

    private static Map<String, Variable> byName(List<Variable> variables) {
        return variables.stream().collect(Collectors.toMap(Variable::name, variable -> variable));
    }
}
