package org.tspec.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Symptom;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;

class AuditTest extends AuditFixture {
    private static AuditDetails.Finding first(Findings findings) {
        return details(findings).symptoms().getFirst();
    }

    private static Function<double[], double[][]> beside(DoubleBinaryOperator other) {
        return beside(lag(same -> same), other);
    }

    @Test
    void randomHealthyLoopsPassWithinTheBudget() {
        for (long seed = 1000; seed < 1015; seed++) {
            simulated = 0;
            Findings findings = audit(RandomLoop.healthy(seed));

            assertThat(findings.verdict())
                    .as("%s: %s", RandomLoop.healthy(seed), findings.message())
                    .isEqualTo(Verdict.PASSED);
            assertThat(findings.simulations()).isEqualTo(simulated).isLessThanOrEqualTo(400);
        }
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"UNEXPLAINED", "SATURATION"})
    void aPlantedFaultGivesItsSymptomAndNoOther(Symptom fault) {
        Findings findings = audit(RandomLoop.plain().with(fault));

        assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(defects(findings)).containsExactly(fault.label());
        assertThat(findings.message()).contains(fault.label() + ": ", " bar");
        assertThat(saved).containsKey(first(findings).trace());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-5, 60})
    void theTimeScaleChangesOnlyTheTimes(double seconds) {
        AuditDetails.Finding usual = first(audit(RandomLoop.plain().with(Symptom.WINDUP)));
        step = StepSize.of(seconds);
        AuditDetails.Finding scaled = first(audit(RandomLoop.plain().with(Symptom.WINDUP)));

        assertThat(scaled.message()).isEqualTo(usual.message());
        assertThat(scaled.start()).isCloseTo(usual.start() * seconds / 0.01, withinPercentage(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"1, offset", "-1, offset", "0.6, ''"})
    void anOffsetCountsFromOnePercent(double offset, String symptom) {
        Findings findings = audit(lag(reference -> reference + offset));

        assertThat(String.join("", defects(findings))).isEqualTo(symptom);
        details(findings).findings().forEach(found -> assertThat(found.size()).isCloseTo(1, within(0.02)));
    }

    @ParameterizedTest
    @CsvSource({"0.8, ''", "3, deadZone"})
    void aResolutionCountsFromOnePercentAndExplainsItsOffsets(double grain, String symptom) {
        assertThat(String.join(" ", defects(audit(lag(reference -> grain * Math.rint(reference / grain))))))
                .isEqualTo(symptom);
    }

    @Test
    void anEndOutOfReachIsANote() {
        Findings findings = audit(lag(reference -> Math.min(reference, 98)));

        assertThat(findings.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(first(findings).message()).contains("saturation: with r at 120 bar, y gets no further than 98 bar");
    }

    @Test
    void anOutputThatIgnoresItsReferenceDoesNotPass() {
        assertThat(audit(lag(_ -> 50)).verdict()).isEqualTo(Verdict.FAILED);
    }

    @Test
    void theBandwidthOfALagIsItsCornerFrequency() {
        assertThat(details(audit(lag(same -> same))).bandwidth())
                .isCloseTo(1 / (2 * Math.PI * 0.2), withinPercentage(0.5));
    }

    @Test
    void anAcceptedSymptomPassesUpToItsSize() {
        acceptances = List.of(new AuditPlan.Acceptance(Symptom.OFFSET, "y", 2.5, "droop"));

        Findings within = audit(lag(reference -> reference - 2));
        assertThat(within.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(first(within).severity()).isEqualTo(SymptomSeverity.ACCEPTED);
        assertThat(defects(audit(lag(reference -> reference - 3)))).containsExactly("offset");
    }

    @Test
    void anAcceptedSymptomHidesNoOther() {
        acceptances = List.of(new AuditPlan.Acceptance(Symptom.DEAD_ZONE, null, 5, "resolution"));

        assertThat(defects(audit(lag(reference -> reference > 100 ? 10 : 2 * Math.rint(reference / 2)))))
                .containsExactly("runaway");
    }

    @ParameterizedTest
    @ValueSource(strings = {"r", "y"})
    void aGuessGivesNeitherADefectNorAPass(String signal) {
        guessed = Set.of(signal);
        Findings findings = audit(lag(reference -> reference - 3));

        assertThat(findings.verdict()).isEqualTo(Verdict.COMPLETED);
        assertThat(first(findings).severity()).isEqualTo(SymptomSeverity.NOTE);
        assertThat(details(findings).summary()).anyMatch(line -> line.endsWith("is guessed"));
    }

    @Test
    void tooSmallABudgetOrDurationIsNoPass() {
        budget = OptionalInt.of(60);
        Findings spent = audit(RandomLoop.plain());
        budget = OptionalInt.empty();
        durationNanos = OptionalLong.of(Times.nanos(0.6));
        Findings hurried = audit(RandomLoop.plain());

        assertThat(spent.simulations()).isLessThanOrEqualTo(60);
        assertThat(List.of(spent.verdict(), hurried.verdict())).containsOnly(Verdict.UNTESTED);
        assertThat(hurried.message()).contains("longer duration");
    }

    @Test
    void noExperimentIsLongerThanTheDuration() {
        durationNanos = OptionalLong.of(Times.nanos(15));
        var longest = new int[1];

        Findings findings = audit(reference -> {
            longest[0] = Math.max(longest[0], reference.length);
            return RandomLoop.plain().with(Symptom.MEMORY).simulate(reference);
        });

        assertThat(longest[0]).isEqualTo(1501);
        assertThat(defects(findings)).containsExactly("memory");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void outputsThatTrackNothingAreChecked(boolean besideALoop) {
        tracks = besideALoop;

        assertThat(defects(audit(beside((reference, row) -> reference * row)))).isEmpty();
        assertThat(defects(audit(beside((reference, _) -> reference * reference))))
                .isEmpty();
        assertThat(defects(audit(beside((reference, _) -> reference + (reference > 83 ? 30 : 0)))))
                .containsExactly("jump");
        assertThat(defects(audit(
                        beside((reference, row) -> reference + (reference > 100 ? 20 * Math.sin(row / 3) : 0)))))
                .containsExactly("oscillation");
        assertThat(defects(audit(beside((reference, row) -> reference > 100 ? Math.exp(row / 300) : 1))))
                .containsExactly("runaway");
        assertThat(defects(audit(beside((reference, row) -> row > 3000 ? 3 * reference : reference))))
                .containsExactly("timeDependence");
    }

    @Test
    void theSearchFindsWhatNoExperimentTries() {
        assertThat(defects(audit(AuditFixture::spikingAtTurns))).containsExactly("unexplained");
    }

    @Test
    void aLoopWithLittleRoomStopsNoSearchOfAnother() {
        secondLoop = reference -> lag(level -> Math.clamp(level, 68, 72)).apply(reference)[0];

        assertThat(details(audit(AuditFixture::spikingAtTurns)).symptoms())
                .extracting(AuditDetails.Finding::name)
                .contains("unexplained of y");
    }

    @Test
    void aCrashAtTheStartValuesRestsOnNoGuess() {
        guessed = Set.of("r");

        assertThat(defects(audit(beside((_, row) -> row > 2000 ? Double.NaN : 0))))
                .containsExactly("crash");
        assertThat(audit(beside((reference, _) -> reference > 100 ? Double.NaN : 0))
                        .verdict())
                .isEqualTo(Verdict.COMPLETED);
    }

    @Test
    void aResumedAuditRepeatsNoSimulationAndEndsAlike() {
        Findings whole = audit(RandomLoop.plain().with(Symptom.JUMP));
        simulated = 0;
        cancelAfter = 100;
        assertThat(audit(RandomLoop.plain().with(Symptom.JUMP)).verdict()).isEqualTo(Verdict.ERROR);
        cancelAfter = Integer.MAX_VALUE;

        assertThat(audit(RandomLoop.plain().with(Symptom.JUMP))).isEqualTo(whole);
        assertThat(simulated).isEqualTo(whole.simulations());
    }
}
