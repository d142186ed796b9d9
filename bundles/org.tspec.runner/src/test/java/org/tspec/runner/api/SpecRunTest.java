package org.tspec.runner.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.result.Verdict;

/** The Java API. */
class SpecRunTest {
    private static final String SYSTEM = """
            const size = 1
            system Lag { fmu lag = "Lag.fmu" timestep 100 ms input u = lag.u output y = lag.y }
            """;

    @TempDir
    Path folder;

    private SpecRun spec(String jobs) throws IOException {
        Files.copy(Path.of(System.getProperty("tspec.root"), "fmus/target/fmus/Lag.fmu"), folder.resolve("Lag.fmu"));
        return SpecRun.of(Files.writeString(folder.resolve("spec.tspec"), SYSTEM + jobs))
                .out(folder.resolve("out"))
                .workers(1);
    }

    @Test
    void onlyPassedPassesAndEachCaseIsItsOwnTest() throws IOException {
        SpecResults results = spec("""
                        test Sweep on Lag { duration 1 s  sweep lag.tau in {1, 2}  drive u = size  expect "deep": always %s }
                        test Late on Lag { duration 1 s  expect "late": always[5 s, 6 s] y < 1 }
                        test Undefined on Lag { duration 1 s  drive u = sqrt(-1 - time / 1 s)  expect always y < 1 }
                        test Unwanted on Lag { duration 1 s }
                        """.formatted("abs(".repeat(45) + "y" + ")".repeat(45) + " < 1"))
                .only("Sweep", "Late")
                .only("Undefined")
                .set("size", 2)
                .seed(7)
                .run();
        assertThat(results.cases())
                .extracting(each -> each.name() + " " + each.result().verdict().label())
                .containsExactly("Sweep tau=1 failed", "Sweep tau=2 passed", "Late untested", "Undefined error");
        for (SpecCase each : results.cases()) {
            if (each.result().verdict() == Verdict.PASSED) {
                each.assertPassed();
            } else {
                assertThatThrownBy(each::assertPassed)
                        .isInstanceOf(AssertionError.class)
                        .hasMessageStartingWith(each.name());
            }
        }
        assertThatThrownBy(results::assertPassed)
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("Undefined error: ")
                .hasMessageContainingAll("\"deep\" failed", "\"late\" untested", "spec.tspec:4", "(seed 7)");
    }

    @Test
    void aWrongSpecThrowsItsDiagnostics() throws IOException {
        SpecRun run = spec("test T on Lag { duration 1 s  expect always yy < 1 }");
        assertThatThrownBy(run::run)
                .hasMessageContainingAll("spec.tspec:3:45: error: ", "^^", "hint: did you mean 'y'?")
                .isInstanceOfSatisfying(
                        InvalidSpecException.class,
                        failure -> assertThat(failure.diagnostics())
                                .singleElement()
                                .matches(Diagnostic::isError));
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aRunOfNoJobDoesNotPass() throws IOException {
        SpecRun run = spec("");
        assertThatThrownBy(run::run).isInstanceOf(InvalidSpecException.class).hasMessageContaining("no job to run");
    }

    @Test
    void anInterruptCancelsTheRun() throws IOException {
        SpecRun run = spec("test T on Lag { duration 1 s }");
        Thread.currentThread().interrupt();
        assertThatThrownBy(run::run).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.resolve("out/results.json")).doesNotExist();
    }
}
