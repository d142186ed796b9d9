package org.tspec.core.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The expected texts are as the manual writes them. */
class SpecPrinterTest {
    @Test
    void aComputedNumberLosesOnlyTheDigitsOfRounding() {
        assertThat(SpecPrinter.number(3 * 1.2)).isEqualTo("3.6");
        assertThat(SpecPrinter.number(-(0.1 + 0.2) * 1e-9)).isEqualTo("-3e-10");
        assertThat(SpecPrinter.number(101325.000125)).isEqualTo("101325.000125");
        assertThat(SpecPrinter.number(0x1p53)).isEqualTo("9007199254740992");
    }

    @Test
    void onlyWhatIsNoPlainWordGetsBackticks() {
        assertThat(Stream.of("speed", "test", "Dr\u00FCck_2", "always", "a.b", "2nd", "der(h)")
                        .map(SpecPrinter::name))
                .containsExactly("speed", "test", "Dr\u00FCck_2", "`always`", "`a.b`", "`2nd`", "`der(h)`");
        assertThat(Stream.of("bus.if", "bus.x[3]", "bus.").map(name -> SpecPrinter.variable("not", name)))
                .containsExactly("`not`.bus.if", "`not`.`bus.x[3]`", "`not`.`bus.`");
    }

    @Test
    void aTestHasAStatementOnEachLine() {
        assertThat(SpecPrinter.test(
                        "My step",
                        "Car",
                        List.of(SpecPrinter.driveFrom("logs\\a.csv"), SpecPrinter.expect("a \"b\"", "always y < 1"))))
                .isEqualTo("""
                        test `My step` on Car {
                            drive from "logs\\a.csv"
                            expect "a 'b'": always y < 1
                        }
                        """);
    }

    @Test
    void noTextLeavesItsCommentOrItsString() {
        assertThat(SpecPrinter.comment("one\r\ntwo\nthree")).isEqualTo("// one two three");
        assertThat(Stream.of("", "a\\b", "a\"b", "a\nb", "a\rb").filter(SpecPrinter::fitsString))
                .containsExactly("", "a\\b");
    }
}
