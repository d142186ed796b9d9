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
import org.tspec.spark.Conversation.Batch;
import org.tspec.spark.Conversation.Program;

/** Runs each batch as one Spark job. Spark repeats the tasks of an executor that it loses on the others. */
final class Driver {
    private static final int POLL_MILLIS = 200;

    private final Settings settings;
    private final JavaSparkContext spark;
    private final Program program;
    private final Path copies;

    /** The name under which executors know each file. */
    private final Map<Path, String> shipped = new HashMap<>();

    /** Counted across batches, so that a run of many jobs does not wait anew for each. */
    private Duration deserted = Duration.ZERO;

    private Driver(Settings settings, JavaSparkContext spark, Program program) throws IOException {
        this.settings = settings;
        this.spark = spark;
        this.program = program;
        copies = Files.createTempDirectory("shipped");
    }

    /** Returns once an executor has loaded the program. */
    static Driver connect(Settings settings, Program program) throws Trouble, IOException, InterruptedException {
        JavaSparkContext spark;
        try {
            spark = new JavaSparkContext(settings.conf());
            // The setting alone does not reach the executors.
            spark.setLogLevel(settings.conf().get("spark.log.level"));
        } catch (Exception failure) { // Scala throws checked exceptions without declaring them.
            throw Diagnosis.ofStart(settings.master(), failure);
        }
        var driver = new Driver(settings, spark, program);
        driver.run(new Batch(List.of(), List.of(new byte[0])));
        return driver;
    }

    /** The answers, in the order of the tasks. */
    List<byte[]> run(Batch batch) throws Trouble, InterruptedException {
        try {
            var errand = new Errand(program.className(), ship(program.jars()), ship(batch.files()));
            return await(spark.parallelize(batch.tasks(), batch.tasks().size())
                    .map(errand)
                    .collectAsync());
        } catch (ExecutionException | IllegalStateException failure) {
            throw spark.sc().isStopped() ? Diagnosis.ofStop(settings.master()) : Diagnosis.ofJob(failure);
        }
    }

    /** Spark tells files apart by their names alone, and reads them whenever an executor joins; hence the copies. */
    private List<String> ship(List<Path> files) throws Trouble {
        var names = new ArrayList<String>();
        for (Path file : files) {
            String name = shipped.get(file);
            if (name == null) {
                name = shipped.size() + "-" + String.valueOf(file.getFileName()).replaceAll("[^\\w.-]", "_");
                try {
                    spark.addFile(Files.copy(file, copies.resolve(name)).toUri().toString());
                } catch (IOException failure) {
                    throw new Trouble(
                            "cannot copy " + file + " for the cluster: " + failure,
                            "leave the file in place during a run, and room in the temporary folder");
                }
                shipped.put(file, name);
            }
            names.add(name);
        }
        return List.copyOf(names);
    }

    /** Spark by itself would wait for an executor for ever. */
    private List<byte[]> await(Future<List<byte[]>> job) throws Trouble, ExecutionException, InterruptedException {
        while (true) {
            try {
                List<byte[]> answers = job.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                deserted = Duration.ZERO;
                return answers;
            } catch (TimeoutException _) {
                if (spark.sc().isStopped()) {
                    throw Diagnosis.ofStop(settings.master());
                }
                deserted = Census.isEmpty() ? deserted.plusMillis(POLL_MILLIS) : Duration.ZERO;
                if (deserted.compareTo(settings.patience()) > 0) {
                    job.cancel(true);
                    throw Diagnosis.ofDesertion(settings);
                }
            }
        }
    }
}
