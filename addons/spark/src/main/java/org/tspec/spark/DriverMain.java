package org.tspec.spark;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.tspec.spark.DriverProtocol.Batch;
import org.tspec.spark.DriverProtocol.Program;

/**
 * The driver's process. Its arguments are the master's URL and, optionally, the most cores to take. It ends when its
 * standard input does, even in the middle of a batch; Spark's shutdown hook then signs off at the master.
 */
public final class DriverMain {
    private final DriverProtocol protocol;
    private @Nullable BatchDriver driver;

    private interface Work {
        List<byte[]> answers() throws ClusterException, IOException, InterruptedException;
    }

    private DriverMain(DriverProtocol protocol) {
        this.protocol = protocol;
    }

    public static void main(String[] arguments) {
        var protocol = new DriverProtocol(System.in, new FileOutputStream(FileDescriptor.out));
        System.setOut(System.err);
        OptionalInt cores = arguments.length > 1 ? OptionalInt.of(Integer.parseInt(arguments[1])) : OptionalInt.empty();
        try {
            new DriverMain(protocol).listen(arguments[0], cores);
        } catch (IOException _) {
            System.exit(0);
        } catch (RuntimeException | Error failure) {
            exitWith(failure);
        }
    }

    /** Leaves the work to another thread, so that this one is always reading and notices the end of the input. */
    private void listen(String master, OptionalInt cores) throws IOException {
        ExecutorService worker = Executors.newSingleThreadExecutor();
        Program program = protocol.open();
        worker.execute(() -> reply(() -> {
            driver = BatchDriver.connect(SparkSettings.of(master, cores), program);
            return List.of();
        }));
        while (true) {
            Batch batch = protocol.readBatch();
            worker.execute(() -> reply(() -> {
                if (driver == null) {
                    throw new IOException("a batch came although the driver has not connected");
                }
                return driver.run(batch);
            }));
        }
    }

    private void reply(Work work) {
        try {
            try {
                List<byte[]> answers = work.answers();
                protocol.answer(ExecutorCoreListener.cores(), answers);
            } catch (ClusterException failure) {
                protocol.refuse(failure);
            }
        } catch (Throwable failure) { // Whatever it is, the command must not be left waiting.
            exitWith(failure);
        }
    }

    private static void exitWith(Throwable failure) {
        failure.printStackTrace(System.err);
        System.exit(1);
    }
}
