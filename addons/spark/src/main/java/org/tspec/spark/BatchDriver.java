package org.tspec.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaSparkContext;
import org.tspec.spark.DriverProtocol.Batch;
import org.tspec.spark.DriverProtocol.Program;

/** Runs each batch as one Spark job. Spark repeats the tasks of an executor that it loses on the others. */
final class BatchDriver {
    private static final int POLL_MILLIS = 200;

    private final SparkSettings settings;
    private final JavaSparkContext spark;
    private final Program program;
    private final Path copies;

    /** The name under which executors know each file. */
    private final Map<Path, String> distributed = new HashMap<>();

    /** Counted across batches, so that a run of many jobs does not wait anew for each. */
    private Duration timeWithoutExecutor = Duration.ZERO;

    private BatchDriver(SparkSettings settings, JavaSparkContext spark, Program program) throws IOException {
        this.settings = settings;
        this.spark = spark;
        this.program = program;
        copies = Files.createTempDirectory("shipped");
    }

    /** Returns once an executor has loaded the program. */
    static BatchDriver connect(SparkSettings settings, Program program)
            throws ClusterException, IOException, InterruptedException {
        JavaSparkContext spark;
        try {
            spark = new JavaSparkContext(settings.conf());
            // The setting alone does not reach the executors.
            spark.setLogLevel(settings.conf().get("spark.log.level"));
        } catch (Exception failure) { // Scala throws checked exceptions without declaring them.
            throw FailureExplainer.ofStart(settings.master(), failure);
        }
        var driver = new BatchDriver(settings, spark, program);
        driver.run(new Batch(List.of(), List.of(new byte[0])));
        return driver;
    }

    /** The answers, in the order of the tasks. */
    List<byte[]> run(Batch batch) throws ClusterException, InterruptedException {
        try {
            var task = new SimulationTask(program.className(), distribute(program.jars()), distribute(batch.files()));
            return await(spark.parallelize(batch.tasks(), batch.tasks().size())
                    .map(task)
                    .collectAsync());
        } catch (ExecutionException | IllegalStateException failure) {
            throw spark.sc().isStopped() ? FailureExplainer.ofStop(settings.master()) : FailureExplainer.ofJob(failure);
        }
    }

    /** Spark tells files apart by their names alone, and reads them whenever an executor joins; hence the copies. */
    private List<String> distribute(List<Path> files) throws ClusterException {
        var names = new ArrayList<String>();
        for (Path file : files) {
            String name = distributed.get(file);
            if (name == null) {
                name = distributed.size() + "-"
                        + String.valueOf(file.getFileName()).replaceAll("[^\\w.-]", "_");
                try {
                    spark.addFile(Files.copy(file, copies.resolve(name)).toUri().toString());
                } catch (IOException failure) {
                    throw new ClusterException(
                            "cannot copy " + file + " for the cluster: " + failure,
                            "leave the file in place during a run, and room in the temporary folder");
                }
                distributed.put(file, name);
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    /** Spark by itself would wait for an executor for ever. */
    private List<byte[]> await(Future<List<byte[]>> job)
            throws ClusterException, ExecutionException, InterruptedException {
        while (true) {
            try {
                List<byte[]> answers = job.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                timeWithoutExecutor = Duration.ZERO;
                return answers;
            } catch (TimeoutException _) {
                if (spark.sc().isStopped()) {
                    throw FailureExplainer.ofStop(settings.master());
                }
                timeWithoutExecutor =
                        ExecutorCoreListener.isEmpty() ? timeWithoutExecutor.plusMillis(POLL_MILLIS) : Duration.ZERO;
                if (timeWithoutExecutor.compareTo(settings.executorTimeout()) > 0) {
                    job.cancel(true);
                    throw FailureExplainer.ofMissingExecutor(settings);
                }
            }
        }
    }
}
