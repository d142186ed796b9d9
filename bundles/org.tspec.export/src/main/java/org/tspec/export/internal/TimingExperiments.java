package org.tspec.export.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.SystemModel;
import org.tspec.export.tester.TimingSensitivity;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.test.TestCase;

/** Simulates the tests of one job as other masters would step them, so that their testers can recognise those. */
public final class TimingExperiments {
    private final SimulatorFactory simulators;

    /** By the test's simulator or the play's system. Cases that share one also share its workers here. */
    private final Map<Object, Simulator> otherMasters = new HashMap<>();

    public TimingExperiments(SimulatorFactory simulators) {
        this.simulators = simulators;
    }

    /** {@code reference} has the inputs and the outputs of the run that gave the verdict. */
    public TimingSensitivity of(TestCase.Setup setup, SystemModel system, Trace reference, Verdict verdict) {
        Trace inputs = reference.select(
                system.ports().inputs().stream().map(Ports.In::name).toList());
        Trace outputs = outputsOf(system, reference);
        var early = new Stimulus(TimingSensitivity.oneStepEarly(inputs), setup.parameters());
        Coupling coupling = system.coupling();
        if (coupling.connections().isEmpty()
                && coupling.faults().isEmpty()
                && coupling.periodsNanos().isEmpty()) {
            return TimingSensitivity.ofUncoupled(
                    verdict,
                    outputs,
                    simulate(setup.simulator(), List.of(early)).getFirst());
        }
        Simulator other = otherMasters.computeIfAbsent(
                setup.simulator(), _ -> simulators.simulator(underOtherMaster(system, reference.grid(), Stream.of())));
        List<Trace> others = simulate(other, List.of(new Stimulus(inputs, setup.parameters()), early));
        return TimingSensitivity.ofCoupled(verdict, outputs, others, mostDelay(system));
    }

    /**
     * For a stimulus with an agent. A master that gets the tester's outputs before it sets its inputs also delivers each
     * reaction a step late.
     *
     * @param shared what the cases that can share workers have in common
     */
    public TimingSensitivity ofReactive(
            Object shared, Stimulus stimulus, SystemModel system, Trace reference, Verdict verdict) {
        Stream<Endpoint> driven = system.instances().stream().flatMap(SystemModel.Instance::driven);
        Simulator other = otherMasters.computeIfAbsent(
                shared, _ -> simulators.simulator(underOtherMaster(system, reference.grid(), driven)));
        List<Trace> others = simulate(other, List.of(stimulus));
        return TimingSensitivity.ofCoupled(verdict, outputsOf(system, reference), others, mostDelay(system));
    }

    /** The system with the other coupling, at one rate, and with a step's delay in each injector and in some inputs. */
    private static SystemModel underOtherMaster(SystemModel system, Grid grid, Stream<Endpoint> delayed) {
        Coupling own = system.coupling();
        var faults = new ArrayList<>(own.faults());
        Stream.concat(injected(system), delayed)
                .forEach(input -> faults.add(
                        new InjectedFault(input, InjectedFault.Kind.DELAY, grid.secondsAt(1), TimeWindow.REST_OF_RUN)));
        var other =
                new Coupling(own.connections(), own.terminals(), Map.of(), !own.jacobi(), faults, own.seed(), false);
        return new SystemModel(system.ports(), system.instances(), system.timeoutNanos(), other);
    }

    private static Stream<Endpoint> injected(SystemModel system) {
        return system.coupling().faults().stream().map(InjectedFault::target).distinct();
    }

    /** Under Jacobi coupling each FMU after the first on a signal's path adds a step. */
    private static int mostDelay(SystemModel system) {
        int instances = system.coupling().connections().isEmpty()
                ? 1
                : system.instances().size();
        return instances - 1 + (int) injected(system).count();
    }

    /** The outputs of each run; NaN for one that failed. */
    private static List<Trace> simulate(Simulator simulator, List<Stimulus> batch) {
        Grid grid = batch.getFirst().inputs().grid();
        double[] unknown = new double[grid.rows()];
        Arrays.fill(unknown, Double.NaN);
        var failed = new LinkedHashMap<String, double[]>();
        simulator.ports().outputs().forEach(output -> failed.put(output.name(), unknown));
        return simulator.simulate(batch).stream()
                .map(outcome -> switch (outcome) {
                    case Outcome.Completed(Trace outputs) -> outputs;
                    case Outcome.Aborted _ -> new Trace(grid, failed);
                })
                .toList();
    }

    private static Trace outputsOf(SystemModel system, Trace trace) {
        return trace.select(
                system.ports().outputs().stream().map(Ports.Out::name).toList());
    }
}
