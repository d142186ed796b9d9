package org.tspec.fmi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.fmi.internal.binding.FmuFailure;
import org.tspec.fmi.internal.binding.FmuLoader;

/** Integrates hybrid.c, and compares with closed forms. */
@ParameterizedClass
@ValueSource(ints = {2, 3})
final class ModelExchangeTest {
    private static final List<String> NAMES = List.of("x", "v", "u", "rate", "kind", "ticks", "sample", "latest");
    private static final Map<Integer, TestFmu.Unpacked> BY_VERSION = new HashMap<>();

    /** The kinds of hybrid.c. */
    private static final double LAG = 0;

    private static final double BALL = 1;
    private static final double ENDS_AT_SECOND_TICK = 2;
    private static final double SAWTOOTH = 3;
    private static final double DISCARDS_BELOW_ZERO = 4;
    private static final double CHATTERS = 5;
    private static final double RESTLESS = 6;
    private static final double UNDEFINED = 7;
    private static final double TICKS_AT_ZERO = 8;

    private final int version;

    ModelExchangeTest(int version) {
        this.version = version;
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        String source = TestFmu.source("hybrid");
        String fmi2 = variables("<ScalarVariable name='%s' valueReference='%d'><Real/></ScalarVariable>")
                + "<ModelStructure><Derivatives><Unknown/><Unknown/></Derivatives></ModelStructure>";
        BY_VERSION.put(
                2,
                new TestFmu(folder, TestFmu.fmi2("ModelExchange", "numberOfEventIndicators='1'", fmi2))
                        .with("sources/model.c", "#define VERSION 2\n" + source)
                        .unpack());
        String fmi3 = variables("<Float64 name='%s' valueReference='%d'/>") + """
                <ModelStructure><ContinuousStateDerivative valueReference="0"/>
                <ContinuousStateDerivative valueReference="1"/><EventIndicator valueReference="0"/></ModelStructure>""";
        BY_VERSION.put(
                3,
                TestFmu.fmi3(folder, "ModelExchange", fmi3)
                        .with("sources/model.c", source)
                        .unpack());
    }

    private static String variables(String format) {
        return NAMES.stream()
                .map(name -> format.formatted(name, NAMES.indexOf(name)))
                .collect(Collectors.joining("", "<ModelVariables>", "</ModelVariables>"));
    }

    private TestFmu.Running start(double kind, double rate) throws FmuFailure {
        return Objects.requireNonNull(BY_VERSION.get(version)).start(Map.of("kind", kind, "rate", rate));
    }

    /** The adaptive solver finds out by itself that most of these are stiff. */
    @ParameterizedTest
    @EnumSource(names = {"ADAPTIVE", "STIFF"})
    void followsHeldRandomInputs(SolverType solver) throws Exception {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 20; trial++) {
            double rate = Math.pow(10, random.nextDouble(-1, 12));
            double size = random.nextDouble(0.001, 0.5);
            try (var model = start(solver, LAG, rate)) {
                double expected = 1;
                for (int row = 0; row < 20; row++) {
                    double input = random.nextInt(-2, 3);
                    model.set("u", input);
                    model.step(row * size, size);
                    expected = input + (expected - input) * Math.exp(-rate * size);
                    assertThat(model.get("x")).isCloseTo(expected, within(1e-5));
                }
            }
        }
    }

    private TestFmu.Running startEuler(double kind, double rate) throws Exception {
        return start(SolverType.EULER, kind, rate);
    }

    private TestFmu.Running start(SolverType solver, double kind, double rate) throws Exception {
        return Objects.requireNonNull(BY_VERSION.get(version))
                .withSolver(solver)
                .start(Map.of("kind", kind, "rate", rate));
    }

    @Test
    void eulerFollowsItsRecurrence() throws Exception {
        var random = new SplittableRandom(2);
        for (int trial = 0; trial < 20; trial++) {
            double rate = random.nextDouble(0.1, 15);
            double size = 0.1 / random.nextInt(1, 8);
            try (var model = startEuler(LAG, rate)) {
                double expected = 1;
                for (int row = 0; row < 40; row++) {
                    double input = random.nextInt(-2, 3);
                    model.set("u", input);
                    model.step(row * size, size);
                    expected = input + (expected - input) * (1 - rate * size);
                    assertThat(model.get("x")).isCloseTo(expected, within(1e-12));
                }
            }
        }
    }

    @Test
    void eulerHandlesAStateEventAfterItsStep() throws Exception {
        try (var model = startEuler(BALL, 1)) {
            // After k steps x is 1 - k (k - 1) / 100 and v is -k / 5, so the eleventh ends below the ground.
            for (int row = 0; row < 11; row++) {
                model.step(row * 0.1, 0.1);
            }
            assertThat(model.getAll("x", "v")).containsExactly(new double[] {-0.1, 1.1}, within(1e-12));
        }
    }

    @Test
    void eulerStopsAtTimeEvents() throws Exception {
        try (var model = startEuler(LAG, 1)) {
            model.step(0, 0.25);
            assertThat(model.getAll("x", "ticks")).containsExactly(new double[] {0.9 * 0.9 * 0.95, 2}, within(1e-12));
        }
    }

    @Test
    void eulerRefusesStatesThatAreNotFinite() throws Exception {
        try (var model = startEuler(UNDEFINED, 1)) {
            assertThatThrownBy(() -> model.step(0, 1)).hasMessageContaining("no finite states");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ADAPTIVE", "STIFF"})
    void locatesStateEvents(SolverType solver) throws Exception {
        try (var model = start(solver, BALL, 1)) {
            // It lands at 1 s, 2 s and 2.5 s, and leaves the last time at 0.25 m/s.
            for (int row = 0; row < 4; row++) {
                model.step(row * 0.66, 0.66);
            }
            assertThat(model.getAll("x", "v"))
                    .containsExactly(new double[] {0.25 * 0.14 - 0.14 * 0.14, 0.25 - 2 * 0.14}, within(1e-9));
        }
    }

    @Test
    void handlesATimeEventInTheStepThatEndsAtIt() throws FmuFailure {
        try (var model = start(LAG, 1)) {
            for (int row = 0; row < 1000; row++) {
                model.step(row / 20.0, 0.05);
                assertThat((int) model.get("ticks")).isEqualTo((row + 1) / 2);
            }
        }
    }

    @Test
    void aTimeEventAtTheEndOfAStepSeesTheInputOfThatMoment() throws FmuFailure {
        // The last two miss the ticks a little, as do the times that a model adds up.
        for (double size : new double[] {0.1, 0.1 - 1e-10, 0.1 + 1e-10}) {
            try (var model = start(LAG, 1)) {
                for (int row = 0; row < 30; row++) {
                    model.set("u", row);
                    model.instance().step(row * size, size);
                    assertThat(model.getAll("sample", "ticks")).containsExactly(row, row);
                    assertThat(model.instance().hasPendingEvent()).isTrue();
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ADAPTIVE", "STIFF"})
    void neverEvaluatesTheModelPastTheEndOfAStep(SolverType solver) throws Exception {
        var random = new SplittableRandom(3);
        for (int trial = 0; trial < 40; trial++) {
            double size = random.nextDouble(0.001, 0.3);
            try (var model = start(solver, LAG, Math.pow(10, random.nextDouble(-6, 2)))) {
                for (int row = 0; row < 20; row++) {
                    model.step(row * size, size);
                    assertThat(model.get("latest")).isEqualTo(row * size + size);
                }
            }
        }
    }

    @Test
    void neverEvaluatesTheModelPastTheStopTime() throws FmuFailure {
        TestFmu.Unpacked unpacked = Objects.requireNonNull(BY_VERSION.get(version));
        double stop = Math.nextDown(0.3);
        try (var model = new TestFmu.Running(unpacked.description(), FmuLoader.open("model", unpacked.fmu()))) {
            model.instance().setUpExperiment(0, stop);
            model.instance().enterInitialization();
            model.instance().exitInitialization();
            model.step(0, 0.1 + 0.2);
            assertThat(model.get("latest")).isEqualTo(stop);
        }
    }

    @Test
    void handlesATimeEventThatIsAnnouncedForThePresent() throws FmuFailure {
        try (var model = start(TICKS_AT_ZERO, 1)) {
            assertThat(model.get("ticks")).isEqualTo(-1);
            model.step(0, 0.25);
            assertThat(model.get("ticks")).isEqualTo(2);
        }
    }

    @Test
    void handlesStepEvents() throws FmuFailure {
        try (var model = start(SAWTOOTH, 1)) {
            model.step(0, 1.02);
            assertThat(model.get("x")).isCloseTo(1.02, within(1e-12));
        }
    }

    @Test
    void retriesADiscardedPointWithASmallerStep() throws FmuFailure {
        try (var model = start(DISCARDS_BELOW_ZERO, 200)) {
            model.step(0, 1);
            assertThat(model.get("x")).isBetween(0.0, 1e-6);
        }
    }

    @Test
    void completesTheStepAtWhichTheModelEndsTheRun() throws FmuFailure {
        try (var model = start(ENDS_AT_SECOND_TICK, 1)) {
            model.step(0, 0.2);
            assertThat(model.get("x")).isCloseTo(Math.exp(-0.2), within(1e-6));
            assertThatThrownBy(() -> model.step(0.2, 0.2)).hasMessage("model ended the run");
        }
    }

    @Test
    void saysWhyAModelCannotBeIntegrated() {
        assertThatThrownBy(() -> runTwoSeconds(CHATTERS, 1)).hasMessageContaining("chatters");
        assertThatThrownBy(() -> runTwoSeconds(RESTLESS, 1)).hasMessageContaining("does not come to rest");
        assertThatThrownBy(() -> runTwoSeconds(UNDEFINED, 1)).hasMessageContaining("no finite derivatives after 0.5 s");
    }

    private void runTwoSeconds(double kind, double rate) throws FmuFailure {
        try (var model = start(kind, rate)) {
            model.step(0, 2);
        }
    }
}
