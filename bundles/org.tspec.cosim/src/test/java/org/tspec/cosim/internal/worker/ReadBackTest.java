package org.tspec.cosim.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadBackTest {
    @ParameterizedTest
    @CsvSource({
        "Infinity, Infinity, false",
        "-Infinity, Infinity, true",
        "Infinity, 5, true",
        "5, 5.000001, false",
        "5, NaN, true"
    })
    void anInfinityIsOnlyItself(double given, double found, boolean differs) {
        assertThat(new ReadBack("plant", null, given, found).differs()).isEqualTo(differs);
    }
}
