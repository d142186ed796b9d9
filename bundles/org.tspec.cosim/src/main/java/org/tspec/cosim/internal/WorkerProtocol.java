package org.tspec.cosim.internal;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Agent;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Rewiring;

/**
 * The conversation between the host and one worker, which are always of the same build. The host sends a plan, which
 * is acknowledged, and then any number of runs, each of which is answered.
 */
public final class WorkerProtocol implements Closeable {
    /** From the host: a plan follows. From the worker: it is ready to run the plan. */
    public static final long PLAN = 1;

    /** From the host: the step, the number of rows, the input columns, and the rest of an order follow. */
    public static final long RUN = 2;

    /** From the worker: whether it can run again, and the output columns follow. */
    public static final long COMPLETED = 3;

    /** From the worker: whether it can run again, the failure, and whether that lacks its reason follow. */
    public static final long ABORTED = 4;

    private static final long NO_MOMENT = -1;
    private static final int BUFFER_BYTES = 1 << 18;

    private final ByteChannel channel;
    private final ByteBuffer outgoing = ByteBuffer.allocateDirect(BUFFER_BYTES).order(ByteOrder.nativeOrder());
    private final ByteBuffer incoming = ByteBuffer.allocateDirect(BUFFER_BYTES)
            .order(ByteOrder.nativeOrder())
            .flip();

    public WorkerProtocol(ByteChannel channel) {
        this.channel = channel;
    }

    public void writeLong(long value) throws IOException {
        makeRoom(Long.BYTES);
        outgoing.putLong(value);
    }

    public long readLong() throws IOException {
        await(Long.BYTES);
        return incoming.getLong();
    }

    public void writeColumn(double[] values) throws IOException {
        for (int done = 0; done < values.length; ) {
            makeRoom(Double.BYTES);
            int count = Math.min(values.length - done, outgoing.remaining() / Double.BYTES);
            outgoing.asDoubleBuffer().put(values, done, count);
            outgoing.position(outgoing.position() + count * Double.BYTES);
            done += count;
        }
    }

    public double[] readColumn(int rows) throws IOException {
        double[] values = new double[rows];
        for (int done = 0; done < rows; ) {
            await(Double.BYTES);
            int count = Math.min(rows - done, incoming.remaining() / Double.BYTES);
            incoming.asDoubleBuffer().get(values, done, count);
            incoming.position(incoming.position() + count * Double.BYTES);
            done += count;
        }
        return values;
    }

    public void writeText(String text) throws IOException {
        writeBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public String readText() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    public void writePlan(WorkerPlan plan) throws IOException {
        writeObject(plan);
    }

    public WorkerPlan readPlan() throws IOException {
        return (WorkerPlan) readObject();
    }

    public void writeSettings(List<WorkerPlan.Setting> settings) throws IOException {
        writeLong(settings.size());
        for (WorkerPlan.Setting setting : settings) {
            writeObject(setting);
        }
    }

    public List<WorkerPlan.Setting> readSettings() throws IOException {
        var settings = new ArrayList<WorkerPlan.Setting>();
        for (long left = readLong(); left > 0; left--) {
            settings.add((WorkerPlan.Setting) readObject());
        }
        return settings;
    }

    public void writeRewirings(Map<String, Rewiring> rewirings) throws IOException {
        writeLong(rewirings.size());
        for (Map.Entry<String, Rewiring> rewiring : rewirings.entrySet()) {
            writeText(rewiring.getKey());
            writeObject(rewiring.getValue());
        }
    }

    public Map<String, Rewiring> readRewirings() throws IOException {
        var rewirings = new HashMap<String, Rewiring>();
        for (long left = readLong(); left > 0; left--) {
            rewirings.put(readText(), (Rewiring) readObject());
        }
        return rewirings;
    }

    public void writeAgent(@Nullable Agent agent) throws IOException {
        writeLong(agent == null ? 0 : 1);
        if (agent != null) {
            writeObject(agent);
        }
    }

    public @Nullable Agent readAgent() throws IOException {
        return readLong() == 0 ? null : (Agent) readObject();
    }

    private void writeObject(Serializable object) throws IOException {
        writeBytes(Serializer.write(object));
    }

    private Object readObject() throws IOException {
        return Serializer.read(readBytes());
    }

    public void writeFailure(Outcome.Aborted failure) throws IOException {
        writeText(failure.message());
        writeText(failure.cause().name());
        writeLong(failure.rows());
        Outcome.Moment end = failure.end();
        writeLong(end == null ? NO_MOMENT : end.nanos());
        if (end != null) {
            writeLong(end.outputs().size());
            for (Map.Entry<String, Double> output : end.outputs().entrySet()) {
                writeText(output.getKey());
                writeLong(Double.doubleToRawLongBits(output.getValue()));
            }
        }
    }

    public Outcome.Aborted readFailure() throws IOException {
        String message = readText();
        Outcome.Cause cause = Outcome.Cause.valueOf(readText());
        int rows = Math.toIntExact(readLong());
        long nanos = readLong();
        if (nanos == NO_MOMENT) {
            return new Outcome.Aborted(message, cause, rows, null);
        }
        var outputs = new HashMap<String, Double>();
        for (long left = readLong(); left > 0; left--) {
            outputs.put(readText(), Double.longBitsToDouble(readLong()));
        }
        return new Outcome.Aborted(message, cause, rows, new Outcome.Moment(nanos, outputs));
    }

    private void writeBytes(byte[] bytes) throws IOException {
        writeLong(bytes.length);
        for (byte value : bytes) {
            makeRoom(1);
            outgoing.put(value);
        }
    }

    private byte[] readBytes() throws IOException {
        byte[] bytes = new byte[Math.toIntExact(readLong())];
        for (int index = 0; index < bytes.length; index++) {
            await(1);
            bytes[index] = incoming.get();
        }
        return bytes;
    }

    /** Sends all that was written. */
    public void flush() throws IOException {
        outgoing.flip();
        while (outgoing.hasRemaining()) {
            channel.write(outgoing);
        }
        outgoing.clear();
    }

    private void makeRoom(int bytes) throws IOException {
        if (outgoing.remaining() < bytes) {
            flush();
        }
    }

    private void await(int bytes) throws IOException {
        while (incoming.remaining() < bytes) {
            int read = channel.read(incoming.compact());
            incoming.flip();
            if (read < 0) {
                throw new EOFException("the other side has gone");
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
