package org.tspec.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;

/** Which cases share a simulator, and what each of them is given. */
class TestCasesTest {
    private final Amplifier.Simulators simulators = new Amplifier.Simulators();

    private List<TestCase> bind(Stream<CasePlan> cases) {
        List<CasePlan> plans = cases.toList();
        return plans.stream().map(new TestCases(plans.size(), simulators)::bind).toList();
    }

    private static CasePlan atRest(Amplifier system, CasePlan.Peer... peers) {
        return new CasePlan(
                "case", new CasePlan.Setup(system, Amplifier.SECOND, Map.of()), List.of(peers), List.of(), List.of());
    }

    @Test
    void consecutiveVariantsOfOneStructureShareASimulatorAndEachStatesItsStartValues() {
        List<TestCase> cases =
                bind(Stream.of(Amplifier.of(1), Amplifier.of(2), new Amplifier(3, 250, 0), Amplifier.of(4))
                        .map(TestCasesTest::atRest));
        assertThat(simulators.made).isEqualTo(3);
        assertThat(cases.get(1).setup().simulator())
                .isSameAs(cases.get(0).setup().simulator());
        assertThat(cases)
                .extracting(one -> one.setup().parameters().get("gain"))
                .containsExactly(1.0, 2.0, 3.0, 4.0);
    }

    @Test
    void aSingleCaseLeavesTheStartValuesToItsSystem() {
        assertThat(bind(Stream.of(atRest(Amplifier.of(2)))).getFirst().setup().parameters())
                .isEmpty();
    }

    @Test
    void aCaseOnASharedSimulatorKeepsItsOwnRestValue() {
        List<TestCase> cases = bind(Stream.of(atRest(new Amplifier(1, 500, 5)), atRest(new Amplifier(1, 500, 7))));
        assertThat(simulators.made).isOne();
        assertThat(cases.getLast().setup().inputs().column("u")).containsExactly(7, 7, 7);
    }

    @Test
    void aPeerHasASimulatorOfItsOwnForAllCases() {
        var peer = new CasePlan.Peer("Old", Amplifier.of(1).onRamp(), Set.of());
        List<TestCase> cases = bind(Stream.of(atRest(Amplifier.of(1), peer), atRest(Amplifier.of(2), peer)));
        assertThat(simulators.made).isEqualTo(2);
        assertThat(cases.getLast().peers().getFirst().setup().simulator())
                .isNotSameAs(cases.getLast().setup().simulator());
    }

    @Test
    void preparingSimulatesOnlyThePeersWhoseSignalsAreInterpolatedOrHeld() {
        var coarse = new CasePlan.Peer("Old", new Amplifier(2, 1000, 0).onRamp(), Set.of("u"));
        var broken = new CasePlan.Peer("Old", new Amplifier(-1, 1000, 0).onRamp(), Set.of());
        List<Optional<PreparedCase>> prepared =
                PreparedCase.of(bind(Stream.of(atRest(Amplifier.of(1), coarse), atRest(Amplifier.of(1), broken))));
        assertThat(simulators.batchSizes).containsExactly(2);
        Trace given = prepared.getFirst().orElseThrow().given();
        assertThat(given.column(Expr.Matches.signalOf("Old", "y"))).containsExactly(0, 1, 2);
        assertThat(given.column(Expr.Matches.signalOf("Old", "u"))).containsExactly(0, 0, 1);
        assertThat(prepared.getLast()).isEmpty();
    }
}
