package org.tspec.fmi.internal.binding;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.Variable;

/**
 * An FMU whose events the importer handles, and which then steps as a plain co-simulation FMU does: one for model exchange
 * with a solver, or one for co-simulation in event mode. An input that jumps is an event; in co-simulation only a discrete
 * one. A time event or a tick at the end of a step stays pending, so that it sees the inputs of that moment; every other
 * event is handled before the step returns.
 */
final class EventDrivenInstance implements FmiInstance {
    private static final int MOST_ITERATIONS = 1000;
    private static final int MOST_EVENTS = 100_000;

    /** The share of a step by which a model that adds up its event times may miss the end of the step. */
    private static final double SAME_MOMENT = 1e-6;

    private final NativeInstance instance;

    /** Null in co-simulation. */
    private final @Nullable ModelExchangeCalls model;

    private final Stepper stepper;
    private final ClockSchedule clocks;

    /** The value that each variable was last set to, shared by all transfers. */
    private final Map<String, double[]> written = new HashMap<>();

    private Mode mode = Mode.INITIALIZING;
    private double stopTime;
    private boolean eventPending;

    /** Whether inputs are being tried out in event mode, so that reading does not end the event. */
    private boolean trying;

    /** A model may announce a time event for the present. That is handled once, however often it is announced. */
    private double lastTimeEvent = Double.NEGATIVE_INFINITY;

    private enum Mode {
        INITIALIZING,
        EVENT,
        CONTINUOUS
    }

    EventDrivenInstance(NativeInstance instance) {
        this.instance = instance;
        model = instance.fmu.interfaceType() == InterfaceType.MODEL_EXCHANGE ? new ModelExchangeCalls(instance) : null;
        stepper = model != null ? new SolverStepper(model) : new CoSimulationStepper((Fmi3Instance) instance);
        clocks = new ClockSchedule(instance);
    }

    @Override
    public void setUpExperiment(double startTime, double stopTime) throws FmuFailure {
        instance.setUpExperiment(startTime, stopTime);
        stepper.startAt(startTime);
        this.stopTime = stopTime;
    }

    @Override
    public void enterInitialization() throws FmuFailure {
        instance.enterInitialization();
    }

    @Override
    public void exitInitialization() throws FmuFailure {
        clocks.start(stepper.time());
        instance.exitInitialization();
        mode = Mode.EVENT;
        settle();
    }

    @Override
    public void step(double time, double size) throws FmuFailure {
        clocks.beginStep();
        handleEvent();
        stepper.beginCommunicationStep();
        double end = Math.min(time + size, stopTime);
        double slack = Stepper.resolution(Math.max(Math.abs(time), Math.abs(end)));
        double reach = Math.max(slack, SAME_MOMENT * size);
        for (int events = 0; ; events++) {
            if (instance.ended && stepper.time() < end - reach) {
                throw FmuFailure.endedBy(instance.library.name(), stepper.time());
            }
            boolean isNew = instance.nextEventTime > Math.min(stepper.time(), lastTimeEvent);
            double announced = Math.min(isNew ? instance.nextEventTime : Double.POSITIVE_INFINITY, clocks.nextTick());
            // A time event that misses the end of the step only by rounding belongs to this step.
            boolean timed = announced <= end + reach;
            if (instance.ended || (!timed && stepper.time() >= end - slack)) {
                return;
            }
            if (events == MOST_EVENTS) {
                throw new FmuFailure(instance.library.name() + " has more than " + MOST_EVENTS
                        + " events in one communication step; it chatters, so give its switches some hysteresis");
            }
            double target = timed ? Math.min(announced, stopTime) : end;
            boolean due = timed && target <= stepper.time();
            if (due || stepper.advanceTo(target) || timed) {
                eventPending = true;
                boolean onTime = timed && target <= stepper.time() + slack;
                lastTimeEvent = onTime ? announced : lastTimeEvent;
                // In co-simulation a time event need not be announced, so any event may be one.
                if ((onTime || model == null) && stepper.time() >= end - reach) {
                    return;
                }
                handleEvent();
            }
        }
    }

    @Override
    public void raiseEvent() {
        eventPending = true;
    }

    @Override
    public void follow(InputCourse course) {
        Objects.requireNonNull(model).follow(course);
    }

    @Override
    public boolean hasPendingEvent() {
        return eventPending;
    }

    @Override
    public void handleEvent() throws FmuFailure {
        if (eventPending) {
            eventPending = false;
            beginEvent();
        }
        settle();
    }

    private void beginEvent() throws FmuFailure {
        if (mode == Mode.CONTINUOUS && !instance.ended) {
            instance.enterEventMode();
            mode = Mode.EVENT;
        }
    }

    /** Ends an event that has begun. That waits until here so that inputs of several types change in one event. */
    private void settle() throws FmuFailure {
        trying = false;
        if (mode != Mode.EVENT) {
            return;
        }
        eventPending = false;
        double now = Math.max(stepper.time(), lastTimeEvent);
        boolean again = true;
        for (int iterations = 0; again && !instance.ended; iterations++) {
            if (iterations == MOST_ITERATIONS) {
                throw new FmuFailure(instance.library.name() + " does not come to rest after " + MOST_ITERATIONS
                        + " iterations of one event; look for a loop among its discrete equations");
            }
            clocks.activate(now);
            again = instance.updateDiscreteStates();
            again |= !instance.ended && clocks.deactivate(now);
        }
        mode = Mode.CONTINUOUS;
        if (!instance.ended) {
            stepper.resume();
        }
    }

    @Override
    public void terminate() throws FmuFailure {
        instance.terminate();
    }

    @Override
    public void setText(Variable variable, String text) throws FmuFailure {
        beginEvent();
        instance.setText(variable, text);
    }

    @Override
    public Transfer transfer(List<Variable> variables) throws FmuFailure {
        Map<Role, Part> parts = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            int[] places = IntStream.range(0, variables.size())
                    .filter(index -> roleOf(variables.get(index)) == role)
                    .toArray();
            if (places.length > 0) {
                parts.put(
                        role,
                        new Part(
                                role,
                                places,
                                Arrays.stream(places).mapToObj(variables::get).toList()));
            }
        }
        Part[] all = parts.values().toArray(Part[]::new);
        return new Transfer() {
            @Override
            public void write(double[][] columns, int row) throws FmuFailure {
                for (Part part : all) {
                    part.write(columns, row, false);
                }
            }

            @Override
            public void vary(double[][] columns, int row) throws FmuFailure {
                for (Part part : all) {
                    part.write(columns, row, true);
                }
            }

            @Override
            public void read(double[][] columns, int row) throws FmuFailure {
                if (!trying) {
                    settle();
                }
                for (Part part : all) {
                    part.direct.read(part.select(columns), row);
                }
            }
        };
    }

    /** When a variable may be set. */
    private enum Role {
        /** In event mode. */
        DISCRETE,
        /** At any time. */
        CONTINUOUS,
        /** A clock, which ticks where its value rises. */
        CLOCK,
        /** While one of its clocks ticks. */
        CLOCKED
    }

    private Role roleOf(Variable variable) {
        if (clocks.isClock(variable)) {
            return Role.CLOCK;
        }
        return clocks.isClocked(variable) ? Role.CLOCKED : variable.isDiscrete() ? Role.DISCRETE : Role.CONTINUOUS;
    }

    /** The variables of a transfer that have one role. They are set only when one of them changes. */
    private final class Part {
        private final Role role;
        private final int[] places;
        private final double[][] selected;
        private final double[][] last;
        private final Transfer direct;

        Part(Role role, int[] places, List<Variable> variables) throws FmuFailure {
            this.role = role;
            this.places = places;
            selected = new double[places.length][];
            last = variables.stream()
                    .map(variable -> written.computeIfAbsent(variable.identity(), _ -> new double[] {Double.NaN}))
                    .toArray(double[][]::new);
            direct = switch (role) {
                case DISCRETE, CONTINUOUS -> instance.transfer(variables);
                case CLOCK -> clocks.transferOfClocks(variables);
                case CLOCKED -> clocks.transferOfClocked(variables);
            };
        }

        double[][] select(double[][] columns) {
            for (int index = 0; index < places.length; index++) {
                selected[index] = columns[places[index]];
            }
            return selected;
        }

        void write(double[][] columns, int row, boolean varies) throws FmuFailure {
            select(columns);
            boolean changed = mode == Mode.INITIALIZING;
            for (int index = 0; index < last.length; index++) {
                changed |= last[index][0] != selected[index][row];
                last[index][0] = selected[index][row];
            }
            if (!changed || instance.ended) {
                return;
            }
            // A co-simulation FMU answers its inputs without a step only in event mode.
            boolean jumps = role == Role.DISCRETE
                    || (role == Role.CONTINUOUS && (model == null ? varies || eventPending : !varies));
            if (jumps) {
                beginEvent();
                trying = varies;
            }
            direct.write(selected, row);
            eventPending |= clocks.isTriggered();
        }
    }

    @Override
    public void close() {
        instance.close();
    }
}
