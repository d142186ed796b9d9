package org.tspec.cosim.internal.worker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Agent;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.cosim.internal.WorkerPlan;
import org.tspec.cosim.internal.WorkerProtocol;
import org.tspec.cosim.internal.WorkerRequest;
import org.tspec.cosim.internal.WorkerSocket;
import org.tspec.fmi.internal.binding.CLibrary;
import org.tspec.fmi.internal.binding.FmuLoader;
import org.tspec.fmi.internal.binding.FmuLog;

/** A worker process. Its argument is the file that its own output goes to. */
public final class WorkerMain {
    /** Native solvers keep large arrays on the stack, and expect at least a C program's 8 MiB. */
    private static final long STACK_BYTES = 64L << 20;

    private static final long LONGEST_LOG = 16L << 20;
    private static final int LOG_CHECK_MILLIS = 200;

    private final WorkerProtocol protocol;
    private final FileChannel log;
    private final MemoryMonitor memory = new MemoryMonitor();
    private final ResidueCheck residue = new ResidueCheck();
    private @Nullable Snapshot snapshot;
    private boolean used;

    private WorkerMain(WorkerProtocol protocol, FileChannel log) {
        this.protocol = protocol;
        this.log = log;
    }

    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
            System.err.println(failure);
            halt(1);
        });
        Thread.ofPlatform().daemon().start(WorkerMain::haltWithHost);
        Thread.ofPlatform().daemon().start(FmuLoader::prepare);
        var worker = new WorkerMain(
                new WorkerProtocol(WorkerSocket.connect(Objects.requireNonNull(System.getenv(WorkerSocket.VARIABLE)))),
                FileChannel.open(Path.of(arguments[0]), StandardOpenOption.WRITE));
        Thread.ofPlatform().daemon().start(worker::boundLog);
        Thread.ofPlatform().stackSize(STACK_BYTES).start(worker::serve);
    }

    /** Works also while an FMU hangs, as halting does not wait for native code. */
    private static void haltWithHost() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException _) {
            // A broken input means the same as a closed one.
        }
        halt(0);
    }

    private static void halt(int status) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(status);
    }

    /** Keeps an FMU that prints in an endless loop from filling the disk. */
    private void boundLog() {
        try {
            while (true) {
                Thread.sleep(LOG_CHECK_MILLIS);
                if (log.size() > LONGEST_LOG) {
                    log.truncate(0);
                }
            }
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private void serve() {
        try {
            WorkerPlan plan = null;
            while (true) {
                long tag = protocol.readLong();
                if (tag == WorkerProtocol.PLAN) {
                    plan = protocol.readObject(WorkerPlan.class);
                    residue.note(plan);
                    protocol.writeLong(WorkerProtocol.PLAN);
                } else if (tag == WorkerProtocol.IS_CLEAN) {
                    snapshot = null; // The next simulation may be another job's.
                    protocol.writeBoolean(residue.isClean());
                } else {
                    simulate(Objects.requireNonNull(plan));
                }
                protocol.flush();
            }
        } catch (IOException _) {
            halt(0);
        }
    }

    private void simulate(WorkerPlan plan) throws IOException {
        SampleBlock samples = readFirstBlock(plan);
        log.truncate(0);
        WorkerRequest.Overrides overrides = protocol.readBoolean()
                ? protocol.readObject(WorkerRequest.Overrides.class)
                : WorkerRequest.Overrides.NONE;
        WorkerPlan overridden = plan.with(overrides.settings()).rewired(overrides.rewirings());
        int wantedRows = Math.toIntExact(protocol.readLong());
        // A snapshot is found again by the samples alone.
        int sharedRows = overrides.waveforms().isEmpty() ? wantedRows : 0;
        Agent agent = overrides.agent();
        FmuLog.begin(protocol.readBoolean());
        var simulation = new MasterAlgorithm(overridden, samples, overrides, used);
        Optional<Outcome.Aborted> failure = Optional.empty();
        if (agent == null
                && sharedRows > 0
                && (snapshot == null || !snapshot.fits(overridden, samples.grid(), sharedRows, samples.inputs()))) {
            // In a run of its own, so that a worker's first simulation starts just as its later ones do.
            failure = new MasterAlgorithm(overridden, samples, overrides, used)
                    .runUpTo(sharedRows, taken -> snapshot = taken);
        }
        if (agent != null) {
            failure = simulation.runWith(agent);
        } else if (failure.isEmpty()) {
            failure = sharedRows > 0 ? simulation.runFrom(Objects.requireNonNull(snapshot)) : simulation.run();
        }
        used = true;
        CLibrary.flushOutput();

        protocol.writeLong(failure.isEmpty() ? WorkerProtocol.COMPLETED : WorkerProtocol.ABORTED);
        protocol.writeBoolean(simulation.leftProcessClean() && !memory.hasLeaked());
        if (failure.isPresent()) {
            protocol.writeObject(failure.get());
            protocol.writeBoolean(FmuLog.lacksReason());
        } else {
            writeColumns(samples.outputs(), ((samples.grid().rows() - 1) & samples.rowMask()) + 1);
            if (plan.recordsTexts()) {
                protocol.writeObject(simulation.texts().toArray(String[]::new));
            }
        }
    }

    private SampleBlock readFirstBlock(WorkerPlan plan) throws IOException {
        var grid =
                new Grid(new StepSize(protocol.readLong(), protocol.readLong()), Math.toIntExact(protocol.readLong()));
        int rows = Math.toIntExact(protocol.readLong());
        double[][] inputs = new double[plan.inputs().size()][rows];
        double[][] outputs = new double[plan.outputs().size()][rows];
        readColumns(inputs, rows);
        return new SampleBlock(grid, rows, inputs, outputs, from -> {
            try {
                protocol.writeLong(WorkerProtocol.BLOCK);
                writeColumns(outputs, rows);
                protocol.flush();
                readColumns(inputs, Math.min(rows, grid.rows() - from));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    private void readColumns(double[][] columns, int rows) throws IOException {
        for (double[] column : columns) {
            protocol.readColumn(column, rows);
        }
    }

    private void writeColumns(double[][] columns, int rows) throws IOException {
        for (double[] column : columns) {
            protocol.writeColumn(column, rows);
        }
    }
}
