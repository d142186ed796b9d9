package org.tspec.spark;

import java.io.IOException;
import java.io.Reader;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Properties;
import org.apache.spark.SparkConf;

/**
 * How the driver is set up. A system property overrides {@code spark-defaults.conf}, and that overrides the defaults
 * here.
 *
 * @param executorTimeout how long work may wait while there is no executor
 */
record SparkSettings(SparkConf conf, Duration executorTimeout) {
    static final String EXECUTOR_TIMEOUT = "spark.tspec.executorTimeout";

    private static final String SCHEME = "spark://";
    private static final String LOOPBACK = "127.0.0.1";
    private static final int CONNECT_MILLIS = 10_000;

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("spark.app.name", "TSpec"),
            Map.entry("spark.ui.enabled", "false"),
            // A run of days has millions of tasks, and Spark would log each and remember the latest 100,000.
            Map.entry("spark.log.level", "WARN"),
            Map.entry("spark.executor.syncLogLevel.enabled", "true"),
            Map.entry("spark.ui.retainedJobs", "20"),
            Map.entry("spark.ui.retainedStages", "20"),
            Map.entry("spark.ui.retainedTasks", "1000"),
            // The command bounds its batches, and one long simulation cannot be cut up.
            Map.entry("spark.driver.maxResultSize", "0"),
            Map.entry("spark.rpc.message.maxSize", "2047"),
            // An executor only passes bytes on, and should leave its cores to the simulations.
            Map.entry("spark.executor.defaultJavaOptions", "-XX:TieredStopAtLevel=1"),
            Map.entry(EXECUTOR_TIMEOUT, "120s"));

    /** Also makes sure that something listens at the master's address, which Spark would take a minute to deny. */
    static SparkSettings of(String master, OptionalInt cores) throws ClusterException {
        var conf = new SparkConf();
        readDefaults(conf);
        DEFAULTS.forEach(conf::setIfMissing);
        Duration executorTimeout = executorTimeout(conf);
        if (master.startsWith(SCHEME)) {
            String chosen = System.getenv().getOrDefault("SPARK_LOCAL_IP", LOOPBACK);
            Authentication.configure(conf, hosts(master, conf, chosen));
            String route = routeTo(master);
            conf.setIfMissing("spark.driver.host", chosen.equals(LOOPBACK) ? route : chosen);
            cores.ifPresent(most -> conf.set("spark.cores.max", Integer.toString(most)));
            conf.setMaster(master);
            append(conf, "spark.jars", ownJar());
        } else {
            conf.set("spark.driver.host", LOOPBACK).set("spark.driver.bindAddress", LOOPBACK);
            conf.setMaster("local[" + Math.min(threads(master), cores.orElse(Integer.MAX_VALUE)) + "]");
        }
        append(conf, "spark.extraListeners", ExecutorCoreListener.class.getName());
        return new SparkSettings(conf, executorTimeout);
    }

    String master() {
        return conf.get("spark.master");
    }

    /** Those of the masters and of the driver, which listens at {@code localIp} unless it is set up otherwise. */
    static List<String> hosts(String master, SparkConf conf, String localIp) {
        var hosts = new ArrayList<String>();
        for (String address : master.substring(SCHEME.length()).split(",", -1)) {
            hosts.add(address.substring(0, address.lastIndexOf(':')));
        }
        hosts.add(conf.get("spark.driver.host", localIp));
        hosts.add(conf.get("spark.driver.bindAddress", hosts.getLast()));
        return hosts;
    }

    private static void readDefaults(SparkConf conf) throws ClusterException {
        String folder = System.getenv("SPARK_CONF_DIR");
        if (folder == null || !Files.exists(Path.of(folder, "spark-defaults.conf"))) {
            return;
        }
        Path file = Path.of(folder, "spark-defaults.conf");
        var properties = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        } catch (IOException | IllegalArgumentException failure) {
            throw new ClusterException("cannot read " + file + ": " + failure, "fix it, or unset SPARK_CONF_DIR");
        }
        properties
                .stringPropertyNames()
                .forEach(name ->
                        conf.setIfMissing(name, properties.getProperty(name).strip()));
    }

    private static Duration executorTimeout(SparkConf conf) throws ClusterException {
        try {
            return Duration.ofSeconds(conf.getTimeAsSeconds(EXECUTOR_TIMEOUT));
        } catch (IllegalArgumentException _) {
            throw new ClusterException(
                    EXECUTOR_TIMEOUT + " cannot be '" + conf.get(EXECUTOR_TIMEOUT) + "'",
                    "give a time such as 90s or 2h");
        }
    }

    private static int threads(String master) {
        return switch (master) {
            case "local" -> 1;
            case "local[*]" -> Runtime.getRuntime().availableProcessors();
            default -> Integer.parseInt(master.substring("local[".length(), master.length() - 1));
        };
    }

    /** The address from which this machine reaches a master, and so the likeliest for executors to reach it at. */
    private static String routeTo(String master) throws ClusterException {
        var reasons = new ArrayList<String>();
        for (String address : master.substring(SCHEME.length()).split(",", -1)) {
            int colon = address.lastIndexOf(':');
            try (var socket = new Socket()) {
                socket.connect(
                        new InetSocketAddress(
                                address.substring(0, colon), Integer.parseInt(address.substring(colon + 1))),
                        CONNECT_MILLIS);
                InetAddress local = socket.getLocalAddress();
                return local instanceof Inet6Address ? "[" + local.getHostAddress() + "]" : local.getHostAddress();
            } catch (UnknownHostException _) {
                reasons.add("unknown host");
            } catch (IOException | IllegalArgumentException failure) {
                reasons.add(String.valueOf(failure.getMessage()));
            }
        }
        throw new ClusterException(
                "cannot reach the Spark master at " + master + ": " + String.join(", ", reasons),
                "start the master, or give the URL that its log shows");
    }

    private static String ownJar() {
        try {
            return SparkSettings.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()
                    .toString();
        } catch (URISyntaxException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static void append(SparkConf conf, String list, String item) {
        conf.set(list, conf.contains(list) ? conf.get(list) + "," + item : item);
    }
}
