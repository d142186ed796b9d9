package org.tspec.execution.internal;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

/**
 * Traces in binary, one after the other. Each is its step, its number of samples, and for each column a name and the
 * values. A step is in nanoseconds, or else a negated numerator and a denominator, in seconds.
 */
final class TraceFile {
    private TraceFile() {}

    static void append(Path file, Trace trace) throws IOException {
        try (var out = new DataOutputStream(new BufferedOutputStream(
                Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)))) {
            StepSize step = trace.grid().step();
            out.writeLong(step.isWholeNanos() ? step.nanosAt(1) : -step.numerator());
            if (!step.isWholeNanos()) {
                out.writeLong(step.denominator());
            }
            out.writeInt(trace.grid().rows());
            out.writeInt(trace.names().size());
            ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * trace.grid().rows());
            for (String name : trace.names()) {
                out.writeUTF(name);
                bytes.asDoubleBuffer().put(trace.column(name));
                out.write(bytes.array());
            }
        }
    }

    static Trace next(DataInputStream in) throws IOException {
        long first = in.readLong();
        var grid = new Grid(first < 0 ? new StepSize(-first, in.readLong()) : StepSize.ofNanos(first), in.readInt());
        var columns = new LinkedHashMap<String, double[]>();
        for (int left = in.readInt(); left > 0; left--) {
            double[] values = new double[grid.rows()];
            columns.put(in.readUTF(), values);
            ByteBuffer.wrap(in.readNBytes(Double.BYTES * values.length))
                    .asDoubleBuffer()
                    .get(values);
        }
        return new Trace(grid, columns);
    }
}
