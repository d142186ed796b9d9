package org.tspec.cosim;

import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * An Apache Spark cluster to simulate on.
 *
 * @param master {@code spark://HOST:PORT}, with further {@code ,HOST:PORT} for standby masters; or {@code local[N]}
 * @param cores how many of its cores to take at most, each for one simulation at a time; empty for all
 * @param log the file that Spark's log replaces
 */
public record Cluster(String master, OptionalInt cores, Path log) {}
