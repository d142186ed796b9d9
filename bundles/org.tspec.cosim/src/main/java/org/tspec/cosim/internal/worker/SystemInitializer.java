package org.tspec.cosim.internal.worker;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tspec.cosim.internal.WorkerPlan;
import org.tspec.fmi.internal.binding.FmuFailure;

/**
 * Initialises the instances of one simulation, so that each connected input starts with its source's initial output.
 *
 * <p>Some FMUs, such as Simulink's, compute that output only as they leave initialisation mode. So an instance leaves it
 * before those that it feeds take their inputs. In a cycle one instance must leave first. If it took a value that proves
 * wrong, new instances are initialised, with that input held at the value that was found.
 *
 * <p>Start values are read back. A state that differs may have been ignored, or changed by an event at the start. One
 * more initialisation without its start value tells which.
 */
final class SystemInitializer {
    private static final int MOST_PASSES = 1000;

    /** Each attempt loads the libraries again. Only an algebraic loop needs more than a few. */
    private static final int MOST_ATTEMPTS = 200;

    private static final String CURE = "; give an input of its loop an initial value with 'set ... initially'";

    private final WorkerPlan plan;
    private final double[][] inputs;

    /** By {@code instance.variable}. */
    private final Map<String, Double> heldInputs = new HashMap<>();

    private int attempts;

    /** The states that differ from their start values, while the attempt without those is due. */
    private final Map<String, ReadBack> doubtful = new HashMap<>();

    private boolean startValuesChecked;

    SystemInitializer(WorkerPlan plan, double[][] inputs) {
        this.plan = plan;
        this.inputs = inputs;
    }

    /** Takes new instances out of initialisation mode. If it returns false, it must be called again with others. */
    boolean attempt(CoupledInstance[] instances) throws FmuFailure {
        for (CoupledInstance instance : instances) {
            instance.connect(inputs, instances);
            instance.enterInitialization(heldInputs, doubtful.keySet());
        }
        for (int first = 0; first < instances.length; ) {
            int end = endOfCycle(first);
            initialize(List.of(instances).subList(first, end));
            first = end;
        }
        if (!startValuesChecked && !checkStartValues(instances)) {
            return false;
        }
        Map<String, Double> corrections = new TreeMap<>();
        for (CoupledInstance instance : instances) {
            corrections.putAll(instance.wrongInitialInputs());
        }
        if (!corrections.isEmpty()
                && (++attempts == MOST_ATTEMPTS
                        || !corrections.values().stream().allMatch(Double::isFinite))) {
            throw new FmuFailure(
                    "the value of " + corrections.keySet().iterator().next() + " still changes after " + attempts
                            + " initialisations" + CURE);
        }
        heldInputs.putAll(corrections);
        return corrections.isEmpty();
    }

    /** Whether these instances have their start values, and can be used. */
    private boolean checkStartValues(CoupledInstance[] instances) throws FmuFailure {
        var values = new LinkedHashMap<String, ReadBack>();
        for (CoupledInstance instance : instances) {
            values.putAll(instance.setup().readBack());
        }
        if (!doubtful.isEmpty()) {
            for (Map.Entry<String, ReadBack> without : values.entrySet()) {
                ReadBack with = doubtful.get(without.getKey());
                if (with != null
                        && Double.compare(with.found(), without.getValue().found()) == 0) {
                    throw with.ignored();
                }
            }
            doubtful.clear();
            startValuesChecked = true;
            return false;
        }
        values.values().removeIf(value -> !value.differs());
        for (ReadBack value : values.values()) {
            if (value.isParameter()) {
                throw value.ignored();
            }
        }
        // Giving a state the value that it starts with anyway changes nothing, and is no fault.
        values.values().removeIf(value -> value.given() == value.variable().start());
        doubtful.putAll(values);
        startValuesChecked = doubtful.isEmpty();
        return startValuesChecked;
    }

    /** The index after the last unit that shares a cycle with one. The units of a cycle stand together. */
    private int endOfCycle(int first) {
        int end = first + 1;
        for (int index = first; index < end; index++) {
            for (WorkerPlan.Feed feed : plan.units().get(index).inputs()) {
                if (feed.source() instanceof WorkerPlan.ConnectedOutput connected) {
                    end = Math.max(end, connected.unit() + 1);
                }
            }
        }
        return end;
    }

    /** Passes values along the connections until none changes, and then ends initialisation mode in their order. */
    private static void initialize(List<CoupledInstance> group) throws FmuFailure {
        Optional<String> unsettled = exchange(group);
        if (group.stream().anyMatch(instance -> instance.unit().loopSize() > 0)) {
            if (!LoopStepper.solverFor(group, CoupledInstance::initialCell, () -> exchange(group))
                    .solve()) {
                throw LoopStepper.unsolved(group);
            }
            unsettled = Optional.empty();
        } else if (group.getFirst().hasConnectedInput()) {
            // A first pass that changes nothing proves nothing, as it has not read the sources that close a cycle.
            int passes = 1;
            do {
                unsettled = exchange(group);
            } while (unsettled.isPresent() && ++passes < MOST_PASSES);
        }
        if (unsettled.isPresent()) {
            throw new FmuFailure("the value of " + unsettled.get() + " still changes after " + MOST_PASSES
                    + " passes along the connections" + CURE);
        }
        group.getFirst().exitInitialization();
        for (CoupledInstance instance : group.subList(1, group.size())) {
            instance.exchangeInitialValues();
            instance.exitInitialization();
        }
    }

    private static Optional<String> exchange(List<CoupledInstance> group) throws FmuFailure {
        Optional<String> unsettled = Optional.empty();
        for (CoupledInstance instance : group) {
            Optional<String> changed = instance.exchangeInitialValues();
            unsettled = unsettled.isPresent() ? unsettled : changed;
        }
        return unsettled;
    }
}
