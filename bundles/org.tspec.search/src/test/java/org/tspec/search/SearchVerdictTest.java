package org.tspec.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.Expr;

/** What a search must not claim: a failure that is its own doing, or a pass without grounds. */
class SearchVerdictTest extends SearchRig {
    @Test
    void aFailedSimulationFailsTheSearchUnlessSoManyAreAllowed() {
        UnaryOperator<double[]> brittle = Plant.map(u -> u > 15 ? Double.NaN : u);
        requirements = below(1e-6);
        Findings findings = search(brittle);
        long crashes = ((SearchDetails) findings.details()).crashes();
        assertThat(crashes).isPositive();
        assertThat(findings.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(findings.details().asCases().getFirst().expectations())
                .noneMatch(result -> result.verdict() == Verdict.PASSED);
        assertThat(findings.message()).startsWith(crashes + " of " + findings.simulations() + " simulations failed");
        limits = new SearchConfiguration.Limits(OptionalLong.empty(), OptionalLong.empty(), crashes - 1);
        assertThat(search(brittle).verdict()).isEqualTo(Verdict.FAILED);
        limits = new SearchConfiguration.Limits(OptionalLong.empty(), OptionalLong.empty(), crashes);
        assertThat(search(brittle).verdict()).isEqualTo(Verdict.PASSED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void roundingErrorsOfInputsThatCancelDoNotFailALinearPlant(boolean paper) {
        method = new SearchConfiguration.Method(paper, true, true, false);
        given = given(0.02, 5);
        generations = 25;
        requirements = below(1e-6);
        double[] wave = IntStream.rangeClosed(0, 200)
                .mapToDouble(row -> Math.sin(row / 9.0))
                .toArray();
        patterns = List.of(new SearchConfiguration.Shape(
                "p", new Trace(new Grid(StepSize.ofNanos(Plant.STEP), 201), Map.of("p", wave)), false));
        for (seed = 1; seed <= 4; seed++) {
            assertThat(search(Plant.map(u -> 0.9 * u + 0.7)).verdict()).isEqualTo(Verdict.PASSED);
        }
    }

    @Test
    void nothingPassesOnceSnapshotsWereWrongEvenAfterResuming() {
        UnaryOperator<double[]> linear = Plant.map(u -> u);
        requirements = below(1e-6);
        assertThat(resume(new Plant(linear, 1000).withSnapshotsFor(1000)).verdict())
                .isEqualTo(Verdict.PASSED);
        notes.clear();
        assertThat(resume(new Plant(linear, 1000).withSnapshotsFor(7)).verdict())
                .isEqualTo(Verdict.UNTESTED);
        assertThat(resume(new Plant(linear, 1000)).verdict()).isEqualTo(Verdict.UNTESTED);
    }

    @Test
    void everyFailedProbeIsCountedAndSaved() {
        given = NOTHING;
        long[] failures = {0};
        SearchDetails details = details(input -> {
            boolean fails = Arrays.stream(input).anyMatch(u -> u > 11.5);
            failures[0] += fails ? 1 : 0;
            return Plant.map(u -> fails ? Double.NaN : u).apply(input);
        });
        assertThat(details.crashes()).isEqualTo(failures[0]);
        // The first probe for the amplitude is a step of a tenth of the range.
        assertThat(saved.get("crash-1").column("u")).containsOnly(10, 12);
    }

    @Test
    void aBaselineThatIsAskedForIsGivenOrWarnedOf() {
        study = new SearchConfiguration.Study(true, 1, 0);
        limits = new SearchConfiguration.Limits(OptionalLong.empty(), OptionalLong.of(1), 0);
        assertThat(details(CEILING).baseline().evaluated()).isNotEmpty();
        int warned = 0;
        for (long budget = 14; budget < 30; budget++) {
            limits = new SearchConfiguration.Limits(OptionalLong.of(budget), OptionalLong.empty(), 0);
            Findings findings = search(CEILING);
            if (findings.verdict() != Verdict.ERROR && ((SearchDetails) findings.details()).baseline() == null) {
                assertThat(findings.message()).contains("there is no baseline");
                warned++;
            }
        }
        assertThat(warned).isPositive();
    }

    @Test
    void aRelationThatHoldsIsNotBlamedWhenNoTimeIsLeftToShrink() {
        limits = new SearchConfiguration.Limits(OptionalLong.empty(), OptionalLong.of(1), 0);
        Expr mirrored = apply(ArithmeticOperator.MULTIPLY, new Expr.Literal(-1), A);
        relations = List.of(
                relation("same", List.of("a"), List.of(), A),
                new MetamorphicRelation("wrong", List.of("a"), List.of(), Map.of("y", A), Map.of("y", mirrored)));
        for (seed = 1; seed <= 5; seed++) {
            assertThat(details(Plant.map(u -> u)).findings())
                    .isNotEmpty()
                    .allSatisfy(finding -> assertThat(finding.relation()).contains("wrong"));
        }
    }

    @Test
    void theFirstPopulationAloneShowsAPlainSaturation() {
        generations = 0;
        study = new SearchConfiguration.Study(false, 1, 0);
        requirements = below(1e-6);
        for (seed = 1; seed <= 10; seed++) {
            assertThat(search(Plant.map(u -> Math.clamp(u, 0.1, 19.9))).verdict())
                    .isEqualTo(Verdict.FAILED);
        }
    }

    @Test
    void aWrongRuleShrinksToOneApplicationThoughEachMultipliesTheMiss() {
        Expr doubled = apply(ArithmeticOperator.MULTIPLY, new Expr.Literal(2), A);
        relations = List.of(
                new MetamorphicRelation("twice", List.of("a"), List.of(), Map.of("y", A), Map.of("y", doubled)));
        assertThat(details(Plant.map(u -> u)).findings()).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.relationsBefore()).isGreaterThan(3);
            assertThat(finding.relations()).isEqualTo(1);
            assertThat(finding.deviation()).isCloseTo(finding.amplitude(), within(1e-9));
        });
    }
}
