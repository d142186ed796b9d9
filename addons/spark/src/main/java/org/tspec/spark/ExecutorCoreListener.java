package org.tspec.spark;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/**
 * Counts the cores of the executors. Only a listener that Spark creates itself hears of the first executors for
 * certain, so the count is static; a process has one Spark context at most.
 */
public final class ExecutorCoreListener extends SparkListener {
    private static final Map<String, Integer> CORES = new ConcurrentHashMap<>();

    static boolean isEmpty() {
        return CORES.isEmpty();
    }

    /** At least 1, as the news of an executor may come after its first answer. */
    static int cores() {
        return Math.max(1, CORES.values().stream().mapToInt(Integer::intValue).sum());
    }

    @Override
    public void onExecutorAdded(SparkListenerExecutorAdded added) {
        CORES.put(added.executorId(), added.executorInfo().totalCores());
    }

    @Override
    public void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
        CORES.remove(removed.executorId());
    }
}
