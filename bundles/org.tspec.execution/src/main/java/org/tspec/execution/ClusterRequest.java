package org.tspec.execution;

import java.util.OptionalInt;

/**
 * The Apache Spark cluster that a run simulates on.
 *
 * @param master {@code spark://HOST:PORT} or {@code local[N]}
 * @param cores how many simulations may run on it at once; empty for one on each core that it offers
 */
public record ClusterRequest(String master, OptionalInt cores) {}
