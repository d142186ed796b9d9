package org.tspec.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tspec.search.SearchOptions.ALLOWED_CRASHES;
import static org.tspec.search.SearchOptions.BASELINE;
import static org.tspec.search.SearchOptions.BUDGET;
import static org.tspec.search.SearchOptions.FINDINGS;
import static org.tspec.search.SearchOptions.GENERATIONS;
import static org.tspec.search.SearchOptions.PAPER;
import static org.tspec.search.SearchOptions.REUSE_INITIAL;
import static org.tspec.search.SearchOptions.SKIP_TRIED;
import static org.tspec.search.SearchOptions.TIME_LIMIT;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
import org.tspec.expression.MathFunction;

/** What a search must not claim: a failure that is its own doing, or a pass without grounds. */
class SearchVerdictTest extends SearchFixture {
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
        set(ALLOWED_CRASHES, crashes - 1);
        assertThat(search(brittle).verdict()).isEqualTo(Verdict.FAILED);
        set(ALLOWED_CRASHES, crashes);
        assertThat(search(brittle).verdict()).isEqualTo(Verdict.PASSED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void roundingErrorsOfInputsThatCancelDoNotFailALinearPlant(boolean paper) {
        set(PAPER, paper ? 1 : 0);
        set(REUSE_INITIAL, 1);
        set(SKIP_TRIED, 1);
        give(0.02, 5);
        set(GENERATIONS, 25);
        requirements = below(1e-6);
        double[] wave = IntStream.rangeClosed(0, 200)
                .mapToDouble(row -> Math.sin(row / 9.0))
                .toArray();
        patterns = List.of(new SearchConfiguration.Shape(
                "p", new Trace(new Grid(StepSize.ofNanos(Plant.STEP), 201), Map.of("p", wave)), false));
        for (seed = 1; seed <= 2; seed++) {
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
    void aRuleThatExpectsNaNIsAnError() {
        Expr negative =
                apply(ArithmeticOperator.SUBTRACT, new Expr.Literal(-1), apply(ArithmeticOperator.MULTIPLY, A, A));
        Expr root = new Expr.Call(MathFunction.SQRT, List.of(negative));
        relations = List.of(
                RELATIONS.getFirst(),
                new MetamorphicRelation("root", List.of("a"), List.of(), Map.of("y", A), Map.of("y", root), false));
        requirements = below(1e-9);
        set(GENERATIONS, 0);
        Findings findings = search(Plant.map(u -> u));
        assertThat(findings.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(findings.message()).contains("not a finite number", "root(");
    }

    @Test
    void anExpectationWithOnlyTrivialFailuresIsUntested() {
        give(2, 1);
        set(GENERATIONS, 1);
        requirements = below(1e-6);
        assertThat(search(Plant.map(u -> u - 50)).verdict()).isEqualTo(Verdict.UNTESTED);
    }

    @Test
    void everyFailedProbeIsCountedAndSaved() {
        deriveEverySetting();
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
        set(BASELINE, 1);
        set(FINDINGS, 0);
        set(TIME_LIMIT, 1e-9);
        assertThat(details(CEILING).baseline().evaluated()).isNotEmpty();
        unset(TIME_LIMIT);
        int warned = 0;
        for (long budget = 14; budget < 30; budget++) {
            set(BUDGET, budget);
            Findings findings = search(CEILING);
            if (findings.verdict() != Verdict.ERROR && ((SearchDetails) findings.details()).baseline() == null) {
                assertThat(findings.message()).contains("there is no baseline");
                warned++;
            }
        }
        assertThat(warned).isPositive();
    }

    @Test
    void aRelationThatHoldsIsNotNamedWhenNoTimeIsLeftToShrink() {
        set(TIME_LIMIT, 1e-9);
        Expr mirrored = apply(ArithmeticOperator.MULTIPLY, new Expr.Literal(-1), A);
        relations = List.of(
                relation("same", List.of("a"), List.of(), A),
                new MetamorphicRelation(
                        "wrong", List.of("a"), List.of(), Map.of("y", A), Map.of("y", mirrored), false));
        for (seed = 1; seed <= 5; seed++) {
            assertThat(details(Plant.map(u -> u)).findings())
                    .isNotEmpty()
                    .allSatisfy(finding -> assertThat(finding.relation()).contains("wrong"));
        }
    }

    @Test
    void theFirstPopulationAloneShowsAPlainSaturation() {
        set(GENERATIONS, 0);
        set(FINDINGS, 0);
        requirements = below(1e-6);
        for (seed = 1; seed <= 5; seed++) {
            assertThat(search(Plant.map(u -> Math.clamp(u, 0.1, 19.9))).verdict())
                    .isEqualTo(Verdict.FAILED);
        }
    }

    @Test
    void aWrongRuleShrinksToOneApplicationThoughEachMultipliesTheMiss() {
        Expr doubled = apply(ArithmeticOperator.MULTIPLY, new Expr.Literal(2), A);
        relations = List.of(
                new MetamorphicRelation("twice", List.of("a"), List.of(), Map.of("y", A), Map.of("y", doubled), false));
        assertThat(details(Plant.map(u -> u)).findings()).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.relationsBefore()).isGreaterThan(3);
            assertThat(finding.relations()).isEqualTo(1);
            assertThat(finding.deviation()).isCloseTo(finding.amplitude(), within(1e-9));
        });
    }
}
