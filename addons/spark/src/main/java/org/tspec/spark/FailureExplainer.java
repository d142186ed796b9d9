package org.tspec.spark;

import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.package$;

/** Puts Spark's failures into a user's terms. Spark's log keeps the stack traces. */
final class FailureExplainer {
    private static final Pattern LOST_TASK =
            Pattern.compile("most recent failure: Lost task [^\\n]*? \\((\\S+) executor \\w+\\): ([^\\n]*)");

    /** The class names that precede the message of a wrapped exception. */
    private static final Pattern WRAPPERS = Pattern.compile("^(java\\.io\\.\\w*IOException: )+");

    private FailureExplainer() {}

    static ClusterException ofStart(String master, Exception failure) {
        return new ClusterException(
                "Spark could not start on " + master + ": " + firstLine(failure),
                "check the spark.* settings, and that the URL is that of a master of " + version()
                        + ", not of its web page");
    }

    static ClusterException ofStop(String master) {
        return new ClusterException(
                "the master at " + master + " does not answer, or has ended the application",
                "check that the URL is that of a master of " + version()
                        + ", and see in its log whether executors fail to start");
    }

    static ClusterException ofDesertion(SparkSettings settings) {
        return new ClusterException(
                "the cluster at " + settings.master() + " has had no executor for "
                        + settings.patience().toSeconds() + " s",
                "start a worker that has a free core and "
                        + settings.conf().get("spark.executor.memory", "1g") + " of memory, and can reach "
                        + settings.conf().get("spark.driver.host") + "; to wait longer, set " + SparkSettings.PATIENCE);
    }

    static ClusterException ofJob(Exception failure) {
        Matcher lost = LOST_TASK.matcher(failure.toString());
        if (!lost.find()) {
            return new ClusterException("Spark gave up a batch: " + firstLine(failure), "check the cluster");
        }
        String executor = "the executor on " + lost.group(1);
        String reason = WRAPPERS.matcher(lost.group(2)).replaceFirst("");
        if (reason.contains("UnsupportedClassVersionError")) {
            return new ClusterException(
                    executor + " runs an older Java than TSpec needs",
                    "start Spark's workers with JAVA_HOME at Java "
                            + Runtime.version().feature());
        }
        if (reason.contains("OutOfMemoryError") || reason.contains("JVM OOM")) {
            return new ClusterException(executor + " ran out of memory", "raise spark.executor.memory");
        }
        return new ClusterException(
                executor + " failed: " + reason,
                "every worker needs " + version() + ", room for temporary files, and a platform that the FMUs have"
                        + " binaries for");
    }

    private static String version() {
        return "Spark " + package$.MODULE$.SPARK_VERSION();
    }

    private static String firstLine(Exception failure) {
        Throwable told =
                failure instanceof ExecutionException && failure.getCause() != null ? failure.getCause() : failure;
        return String.valueOf(told.getMessage()).lines().findFirst().orElse(told.toString());
    }
}
