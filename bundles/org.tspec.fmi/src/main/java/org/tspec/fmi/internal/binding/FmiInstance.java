package org.tspec.fmi.internal.binding;

import java.util.List;
import org.tspec.fmi.Variable;

/**
 * One instance of an FMU, as a master algorithm steps it. Its library is loaded for it and unloaded after it. It belongs
 * to the thread that opened it. Times are in seconds.
 */
public interface FmiInstance extends AutoCloseable {

    /** Announces a run. Parameters are set after this. */
    void setUpExperiment(double startTime, double stopTime) throws FmuFailure;

    /** Inputs are set after this. */
    void enterInitialization() throws FmuFailure;

    void exitInitialization() throws FmuFailure;

    /** Advances with the inputs held. A co-simulation FMU's step allocates nothing unless it fails. If the model ends
     * the run just as a step is complete, that step succeeds and the next one fails. */
    void step(double time, double size) throws FmuFailure;

    /**
     * Whether its latest step ended at a time event that it has not handled. It waits for the inputs of that moment,
     * and until {@link #handleEvent} or the next step its outputs are those before the event.
     */
    default boolean hasPendingEvent() {
        return false;
    }

    /** Handles a pending time event, on the inputs that it has now. */
    default void handleEvent() throws FmuFailure {}

    void terminate() throws FmuFailure;

    /** Its whole state between two steps. Only for an FMU that says that it can serialise its state. */
    default byte[] saveState() throws FmuFailure {
        throw new FmuFailure("only FMI 2 and 3 co-simulation FMUs save their state");
    }

    /** Takes on what {@link #saveState} of another instance of the FMU gave. */
    default void restoreState(byte[] state) throws FmuFailure {
        throw new FmuFailure("only FMI 2 and 3 co-simulation FMUs restore their state");
    }

    /** Remembers its state between two steps. Only for a co-simulation FMU that can get and set its state. */
    default void mark() throws FmuFailure {
        throw new FmuFailure("only FMI 2 and 3 co-simulation FMUs repeat a step");
    }

    /** Returns to the latest {@link #mark}. */
    default void rollBack() throws FmuFailure {
        throw new FmuFailure("only FMI 2 and 3 co-simulation FMUs repeat a step");
    }

    /** Makes an event pending, as after inputs were {@linkplain Transfer#vary varied} by a jump. */
    default void raiseEvent() {}

    /** In model exchange, has the solver tell each time before it evaluates the model there. */
    default void follow(InputCourse course) {}

    /** Prepares to pass the slopes of continuous inputs. Only for co-simulation in FMI 1 and 2. */
    default Slopes slopes(List<Variable> inputs) {
        return _ -> false;
    }

    /** Moves inputs within a step. */
    interface InputCourse {
        /** {@linkplain Transfer#vary Varies} them to their values at a time of the FMU's clock. */
        void setAt(double time) throws FmuFailure;
    }

    /** The first derivatives of inputs, by which an FMU moves them within its next step. */
    interface Slopes {
        /** Per second. Returns false if the FMU refuses them. */
        boolean set(double[] slopes) throws FmuFailure;
    }

    /** A binary is given in hexadecimal. */
    void setText(Variable variable, String text) throws FmuFailure;

    /** Prepares to move variables of one {@link Variable#type()}. Texts go by their place in the {@link TextPool}. */
    Transfer transfer(List<Variable> variables) throws FmuFailure;

    @Override
    void close();

    /** Moves several variables at once, and allocates nothing while it does. */
    interface Transfer {
        /** Sets each variable to its column's value at a row. */
        void write(double[][] columns, int row) throws FmuFailure;

        /** Likewise, but a change of a continuous variable is no event, and a pending event stays pending. */
        default void vary(double[][] columns, int row) throws FmuFailure {
            write(columns, row);
        }

        /** Stores each variable in its column at a row. */
        void read(double[][] columns, int row) throws FmuFailure;
    }
}
