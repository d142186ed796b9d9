package org.tspec.spark;

import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkConf;

/**
 * Turns Spark's authentication on for a cluster beyond loopback. Without it, whoever reaches the driver's port can fetch
 * the FMUs, and can send it Java objects. This class uses no network, not even to look up a name.
 */
final class Authentication {
    private static final String ENABLED = "spark.authenticate";
    private static final String SECRET = "spark.authenticate.secret";
    private static final String ENCRYPTED = "spark.network.crypto.enabled";

    private Authentication() {}

    /**
     * Completes the settings of a standalone cluster. What the user has set stays.
     *
     * @param hosts the masters, and where the driver listens
     * @throws ClusterException if authentication is on and has no secret
     */
    static void configure(SparkConf conf, List<String> hosts) throws ClusterException {
        Optional<String> remote =
                hosts.stream().filter(host -> !isLoopback(host)).findFirst();
        String enabled = conf.get(ENABLED, String.valueOf(remote.isPresent())).strip();
        if (enabled.equalsIgnoreCase("false")) {
            return;
        }
        if (!enabled.equalsIgnoreCase("true")) {
            throw new ClusterException(ENABLED + " cannot be '" + enabled + "'", "give true or false");
        }
        if (conf.get(SECRET, "").isBlank()) {
            throw new ClusterException(
                    remote.map(host -> "the cluster needs authentication, as '" + host + "' is not a loopback address")
                                    .orElse(ENABLED + " is true")
                            + ", and no secret is set",
                    "put the cluster's " + SECRET
                            + " into spark-defaults.conf, in the folder that SPARK_CONF_DIR names;"
                            + " or set " + ENABLED + " to false there, if everyone on the network may read your FMUs"
                            + " and run code on this machine");
        }
        conf.set(ENABLED, "true").setIfMissing(ENCRYPTED, "true");
    }

    private static boolean isLoopback(String host) {
        try {
            return host.equalsIgnoreCase("localhost")
                    || InetAddress.ofLiteral(host).isLoopbackAddress();
        } catch (IllegalArgumentException _) {
            return false;
        }
    }
}
