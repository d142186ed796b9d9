package org.tspec.core.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The expected texts are as the manual writes them. */
class SpecPrinterTest {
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
