package org.tspec.cosim.internal;

import java.io.IOException;
import java.util.List;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;

/** The host's side of one simulation in a worker that holds its plan. */
final class SimulationExchange {
    /** Rows times signals that a worker holds of a long run: 8 MB. */
    private static final int BLOCK_VALUES = 1 << 20;

    private final WorkerProtocol protocol;
    private final WorkerPlan plan;
    private final WorkerRequest request;
    private final Grid grid;
    private final int blockRows;

    /** {@code lacksReason} means that an FMU refused a call, and did not say why. */
    record Answer(Outcome outcome, boolean reusable, boolean lacksReason) {}

    SimulationExchange(WorkerProtocol protocol, WorkerPlan plan, WorkerRequest request) {
        this.protocol = protocol;
        this.plan = plan;
        this.request = request;
        grid = request.inputs().grid();
        // An agent may look back at any row, and a snapshot keeps the first rows.
        boolean whole = request.overrides().agent() != null || request.sharedRows() > 0;
        int signals = plan.inputs().size() + plan.outputs().size();
        blockRows = whole
                ? grid.rows()
                : Math.min(grid.rows(), Integer.highestOneBit(Math.ceilDiv(BLOCK_VALUES, signals + 1)));
    }

    Answer run(boolean logging) throws IOException {
        protocol.writeLong(WorkerProtocol.RUN);
        protocol.writeLong(grid.step().numerator());
        protocol.writeLong(grid.step().denominator());
        protocol.writeLong(grid.rows());
        protocol.writeLong(blockRows);
        writeInputs(0);
        boolean overridden = !request.overrides().equals(WorkerRequest.Overrides.NONE);
        protocol.writeBoolean(overridden);
        if (overridden) {
            protocol.writeObject(request.overrides());
        }
        protocol.writeLong(request.sharedRows());
        protocol.writeBoolean(logging);
        protocol.flush();

        Trace outputs = Trace.empty(grid, plan.outputs());
        int from = 0;
        long tag = protocol.readLong();
        for (; tag == WorkerProtocol.BLOCK; tag = protocol.readLong()) {
            readOutputs(outputs, from);
            from += blockRows;
            writeInputs(from);
            protocol.flush();
        }
        boolean reusable = protocol.readBoolean();
        if (tag == WorkerProtocol.ABORTED) {
            return new Answer(protocol.readObject(Outcome.Aborted.class), reusable, protocol.readBoolean());
        }
        readOutputs(outputs, from);
        if (plan.recordsTexts()) {
            outputs.setTexts(List.of(protocol.readObject(String[].class)));
        }
        return new Answer(new Outcome.Completed(outputs), reusable, false);
    }

    private void writeInputs(int from) throws IOException {
        int rows = Math.min(blockRows, grid.rows() - from);
        for (String name : plan.inputs()) {
            protocol.writeColumn(request.inputs().column(name, from, rows), rows);
        }
    }

    private void readOutputs(Trace outputs, int from) throws IOException {
        int rows = Math.min(blockRows, grid.rows() - from);
        for (String name : plan.outputs()) {
            outputs.fill(name, from, protocol.readColumn(new double[rows], rows));
        }
    }
}
