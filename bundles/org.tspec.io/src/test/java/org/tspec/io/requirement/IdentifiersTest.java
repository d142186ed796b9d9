package org.tspec.io.requirement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdentifiersTest {
    private static final Identifiers KNOWN =
            new Identifiers(List.of("REQ-1", "REQ-1.2", "REQ-12", "REQ-3.4", "Car 7", "Idle"));

    @ParameterizedTest
    @CsvSource({
        "req_1, REQ-1",
        "Req12, REQ-12",
        "REQ_1_2, REQ-1.2",
        "REQ34, REQ-3.4",
        "Car7, Car 7",
        "IDLE, Idle",
        "REQ_1_cut,",
        "REQ_123,"
    })
    void aNameIsAnIdentifierWhateverItsCaseAndSeparators(String name, String id) {
        assertThat(KNOWN.namedBy(name).orElse(null)).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REQ-12 brake cuts  | REQ-12
            REQ-12: brake      | REQ-12
            REQ-12. Brake      | REQ-12
            req_12             | REQ-12
            REQ–12 from Word   | REQ-12
            REQ-1.2 a part     | REQ-1.2
            REQ-1 2 s after    | REQ-1
            Car 7 stops        | Car 7
            REQ-1.3 a part     |
            REQ-123            |
            REQ-12a            |
            REQ-34             |
            Idler              |
            see REQ-12         |
            """)
    void aLabelStartsWithAnIdentifierAsAWholeWord(String label, String id) {
        assertThat(KNOWN.startOf(label).orElse(null)).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource({
        "REQ-99 cut, REQ-99",
        "req_1.3a: x, req_1.3a",
        "Car 8 stops, Car 8",
        "below 100 km/h,",
        "5 s after,",
        "REQUEST-1,"
    })
    void aLookalikeHasTheLettersOfAnIdentifierAndANumber(String label, String start) {
        assertThat(KNOWN.lookalikeIn(label).orElse(null)).isEqualTo(start);
    }
}
