package org.tspec.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

/** The hosts are only text here: nothing connects to them, or looks them up. */
class AuthenticationTest {
    private static final List<String> REMOTE = List.of("master.example");

    private final SparkConf conf = new SparkConf(false);

    @Test
    void oneHostBeyondLoopbackDemandsASecret() {
        for (String host : List.of("master.example", "192.0.2.1", "[2001:db8::1]", "0.0.0.0", "127.0.0.1.example")) {
            assertThatThrownBy(() -> Authentication.configure(conf, List.of("127.0.0.1", host)))
                    .hasMessageContaining("needs authentication, as '" + host + "'");
        }
    }

    @Test
    void loopbackNeedsNone() throws ClusterException {
        Authentication.configure(conf, List.of("127.0.0.1", "127.0.1.1", "localhost", "[::1]"));
        assertThat(conf.getAll()).isEmpty();
    }

    @Test
    void aSecretTurnsAuthenticationAndEncryptionOn() throws ClusterException {
        Authentication.configure(conf.set("spark.authenticate.secret", "word"), REMOTE);
        assertThat(conf.get("spark.authenticate")).isEqualTo("true");
        assertThat(conf.get("spark.network.crypto.enabled")).isEqualTo("true");
    }

    @Test
    void onlyFalseOptsOut() throws ClusterException {
        Authentication.configure(conf.set("spark.authenticate", "false"), REMOTE);
        assertThat(conf.get("spark.authenticate")).isEqualTo("false");
        assertThatThrownBy(() -> Authentication.configure(conf.set("spark.authenticate", "no"), REMOTE))
                .hasMessageContaining("cannot be 'no'");
    }

    @Test
    void everyMasterAndEveryAddressOfTheDriverCounts() {
        conf.set("spark.driver.host", "a.example").set("spark.driver.bindAddress", "0.0.0.0");
        assertThat(SparkSettings.hosts("spark://127.0.0.1:7077,[::1]:1,b.example:2", conf, "c.example"))
                .containsExactlyInAnyOrder("127.0.0.1", "[::1]", "b.example", "a.example", "0.0.0.0");
        assertThat(SparkSettings.hosts("spark://localhost:1", new SparkConf(false), "c.example"))
                .contains("c.example");
    }
}
