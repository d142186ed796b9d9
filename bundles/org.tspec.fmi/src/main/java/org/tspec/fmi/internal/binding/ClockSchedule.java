package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.tspec.fmi.ModelClock;
import org.tspec.fmi.Variable;

/**
 * Makes the clocks of an FMI 3 instance tick. A clocked variable may be set or read only while one of its clocks ticks,
 * so its value is held here in between.
 */
final class ClockSchedule {
    /** The values of fmi3IntervalQualifier. */
    private static final int NOT_YET_KNOWN = 0;

    private static final int CHANGED = 2;

    private final NativeInstance instance;
    private final Map<Integer, Timer> timers = new LinkedHashMap<>();
    private final Set<Integer> clockedReferences = new HashSet<>();

    /** By {@link Variable#identity}. */
    private final Map<String, HeldValue> held = new LinkedHashMap<>();

    private final MemorySegment reference;
    private final MemorySegment value;
    private final MemorySegment qualifier;
    private boolean started;
    private boolean triggered;

    /** Whether the ticks so far have been read, so that the next step may forget them. */
    private boolean reported;

    /** One clock. Its next tick is at {@code origin + ticks * interval}, so that no rounding adds up. */
    private static final class Timer {
        final ModelClock clock;
        double origin = Double.POSITIVE_INFINITY;
        double interval;
        long ticks;
        double lastTick = Double.NaN;

        /** Of what drives a triggered clock. */
        double level;

        boolean triggered;
        boolean active;
        boolean hasTicked;

        Timer(ModelClock clock) {
            this.clock = clock;
            interval = clock.interval();
        }

        double next() {
            return ticks == 0 ? origin : interval > 0 ? origin + ticks * interval : Double.POSITIVE_INFINITY;
        }

        void schedule(double time, double period) {
            origin = time;
            interval = period;
            ticks = 0;
        }
    }

    private static final class HeldValue {
        final Variable variable;
        final FmiInstance.Transfer transfer;
        final double[][] cell;

        HeldValue(Variable variable, FmiInstance.Transfer transfer, double start) {
            this.variable = variable;
            this.transfer = transfer;
            cell = new double[][] {{start}};
        }
    }

    ClockSchedule(NativeInstance instance) {
        this.instance = instance;
        for (ModelClock clock : instance.fmu.structure().clocks()) {
            timers.put(clock.valueReference(), new Timer(clock));
            clockedReferences.addAll(clock.variables());
        }
        Arena arena = instance.library.arena();
        reference = arena.allocate(JAVA_INT, Math.max(1, timers.size()));
        value = arena.allocate(JAVA_DOUBLE, Math.max(1, timers.size()));
        qualifier = arena.allocate(JAVA_INT);
    }

    boolean isClock(Variable variable) {
        return timers.containsKey(variable.valueReference());
    }

    boolean isClocked(Variable variable) {
        return clockedReferences.contains(variable.valueReference());
    }

    /** A clock ticks where its value rises. It reads as true if it has ticked since the reading before the latest step. */
    FmiInstance.Transfer transferOfClocks(List<Variable> variables) {
        Timer[] own = variables.stream()
                .map(clock -> timers.get(clock.valueReference()))
                .toArray(Timer[]::new);
        return new FmiInstance.Transfer() {
            @Override
            public void write(double[][] columns, int row) {
                for (int index = 0; index < own.length; index++) {
                    // Until the run starts, the value may be written several times, and only the last counts.
                    own[index].triggered = started
                            ? own[index].triggered || columns[index][row] > own[index].level
                            : columns[index][row] > 0;
                    own[index].level = columns[index][row];
                    triggered |= own[index].triggered;
                }
            }

            @Override
            public void read(double[][] columns, int row) {
                reported = true;
                for (int index = 0; index < own.length; index++) {
                    columns[index][row] = own[index].hasTicked ? 1 : 0;
                }
            }
        };
    }

    FmiInstance.Transfer transferOfClocked(List<Variable> variables) throws FmuFailure {
        var own = new HeldValue[variables.size()];
        for (int index = 0; index < own.length; index++) {
            Variable variable = variables.get(index);
            double start =
                    variable.type() == Variable.Type.STRING ? instance.library.texts.indexOf("") : variable.start();
            held.putIfAbsent(variable.identity(), new HeldValue(variable, instance.transfer(List.of(variable)), start));
            own[index] = Objects.requireNonNull(held.get(variable.identity()));
        }
        return new FmiInstance.Transfer() {
            @Override
            public void write(double[][] columns, int row) throws FmuFailure {
                for (int index = 0; index < own.length; index++) {
                    own[index].cell[0][0] = columns[index][row];
                    if (!started) {
                        own[index].transfer.write(own[index].cell, 0);
                    }
                }
            }

            @Override
            public void read(double[][] columns, int row) throws FmuFailure {
                for (int index = 0; index < own.length; index++) {
                    readInitial(own[index]);
                    columns[index][row] = own[index].cell[0][0];
                }
            }
        };
    }

    private void readInitial(HeldValue clocked) throws FmuFailure {
        if (!started && instance.fmu.structure().initialUnknowns().contains(clocked.variable.valueReference())) {
            clocked.transfer.read(clocked.cell, 0);
        }
    }

    /** Finds the first ticks, at the end of initialisation mode. */
    void start(double time) throws FmuFailure {
        for (HeldValue clocked : held.values()) {
            readInitial(clocked);
        }
        started = true;
        for (Timer timer : timers.values()) {
            switch (timer.clock.kind()) {
                case CONSTANT -> timer.schedule(time + timer.clock.shift(), timer.interval);
                case FIXED, TUNABLE -> {
                    double interval = askInterval(timer) == NOT_YET_KNOWN ? timer.interval : value.get(JAVA_DOUBLE, 0);
                    timer.schedule(time + askShift(timer), interval);
                }
                case CHANGING, COUNTDOWN -> reschedule(timer, time);
                case TRIGGERED, OUTPUT -> {}
            }
            if (Double.isFinite(timer.origin)
                    && timer.clock.kind().compareTo(ModelClock.Kind.TUNABLE) <= 0
                    && !(timer.interval > 0)) {
                throw new FmuFailure(instance.library.name() + " gives no interval for its periodic clock with the"
                        + " value reference " + Integer.toUnsignedString(timer.clock.valueReference())
                        + "; export it again");
            }
        }
    }

    void beginStep() {
        if (reported) {
            timers.values().forEach(timer -> timer.hasTicked = false);
            reported = false;
        }
    }

    /** Whether a triggered clock waits for an event. */
    boolean isTriggered() {
        return triggered;
    }

    /** In s; infinite if no tick is planned. */
    double nextTick() {
        double next = Double.POSITIVE_INFINITY;
        for (Timer timer : timers.values()) {
            next = Math.min(next, timer.next());
        }
        return next;
    }

    /** In event mode, before the discrete states are updated: makes the clocks tick that are due, and moves their variables. */
    void activate(double now) throws FmuFailure {
        triggered = false;
        int count = 0;
        for (Timer timer : timers.values()) {
            boolean due = timer.next() <= now + Stepper.resolution(now);
            if (due || timer.triggered) {
                timer.active = true;
                timer.triggered = false;
                timer.lastTick = due ? timer.next() : now;
                timer.ticks += due ? 1 : 0;
                reference.setAtIndex(JAVA_INT, count++, timer.clock.valueReference());
            }
        }
        if (count > 0) {
            value.fill((byte) 1);
            instance.callWith(
                    "SetClock", logged(count), instance.component, reference.address(), count, value.address(), count);
        }
        moveVariables(true);
        // An output clock may answer the input clocks, and their variables.
        if (findOutputTicks()) {
            moveVariables(true);
        }
        moveVariables(false);
        for (Timer timer : timers.values()) {
            timer.hasTicked |= timer.active;
            askForChange(timer, now);
        }
    }

    /** After the update, which has ended all ticks. Returns whether a clock is due again at once. */
    boolean deactivate(double now) throws FmuFailure {
        for (Timer timer : timers.values()) {
            askForChange(timer, now);
            timer.active = false;
        }
        return nextTick() <= now + Stepper.resolution(now);
    }

    private boolean findOutputTicks() throws FmuFailure {
        boolean found = false;
        for (Timer timer : timers.values()) {
            if (timer.clock.kind() == ModelClock.Kind.OUTPUT) {
                ask("GetClock", timer, 1);
                timer.active = value.get(JAVA_BYTE, 0) != 0;
                found |= timer.active;
            }
        }
        return found;
    }

    private void moveVariables(boolean inputs) throws FmuFailure {
        for (HeldValue clocked : held.values()) {
            boolean ticks = false;
            for (Timer timer : timers.values()) {
                ticks |= timer.active && timer.clock.variables().contains(clocked.variable.valueReference());
            }
            if (ticks && inputs && clocked.variable.drivable()) {
                clocked.transfer.write(clocked.cell, 0);
            } else if (ticks && !inputs && !clocked.variable.drivable()) {
                clocked.transfer.read(clocked.cell, 0);
            }
        }
    }

    /** An FMU may compute an interval as the clock ticks or in the update, so it is asked at both moments. */
    private void askForChange(Timer timer, double now) throws FmuFailure {
        ModelClock.Kind kind = timer.clock.kind();
        if (kind == ModelClock.Kind.COUNTDOWN || (kind == ModelClock.Kind.CHANGING && timer.active)) {
            reschedule(timer, now);
        } else if (kind == ModelClock.Kind.TUNABLE && askInterval(timer) == CHANGED) {
            double interval = value.get(JAVA_DOUBLE, 0);
            if (interval != timer.interval) {
                // The new interval counts from the latest tick.
                double next = Double.isNaN(timer.lastTick) ? timer.origin : Math.max(now, timer.lastTick + interval);
                timer.schedule(next, interval);
            }
        }
    }

    /** For a clock without a period. A changing one keeps its interval until it gets another. */
    private void reschedule(Timer timer, double now) throws FmuFailure {
        int answer = askInterval(timer);
        double interval = value.get(JAVA_DOUBLE, 0);
        if (answer == CHANGED) {
            timer.schedule(now + interval, timer.clock.kind() == ModelClock.Kind.CHANGING ? interval : Double.NaN);
        }
    }

    /** Returns the qualifier, and leaves the interval in {@link #value}. */
    private int askInterval(Timer timer) throws FmuFailure {
        ask("GetIntervalDecimal", timer, qualifier.fill((byte) 0).address());
        return qualifier.get(JAVA_INT, 0);
    }

    /** Many FMUs that compute their intervals have no shifts to tell. */
    private double askShift(Timer timer) throws FmuFailure {
        reference.set(JAVA_INT, 0, timer.clock.valueReference());
        value.set(JAVA_DOUBLE, 0, timer.clock.shift());
        boolean told = instance.library.has("GetShiftDecimal")
                && instance.attempt("GetShiftDecimal", instance.component, reference.address(), 1, value.address());
        return told ? value.get(JAVA_DOUBLE, 0) : timer.clock.shift();
    }

    private void ask(String function, Timer timer, long lastArgument) throws FmuFailure {
        reference.set(JAVA_INT, 0, timer.clock.valueReference());
        instance.callWith(
                function,
                logged(1),
                instance.component,
                reference.address(),
                1,
                value.fill((byte) 0).address(),
                lastArgument);
    }

    private String logged(int count) {
        return instance.library.logs()
                ? "valueReferences=" + Arrays.toString(Arrays.copyOf(reference.toArray(JAVA_INT), count))
                : "";
    }
}
