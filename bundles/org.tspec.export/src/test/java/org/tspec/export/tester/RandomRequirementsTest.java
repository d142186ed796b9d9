package org.tspec.export.tester;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.monitor.Precondition;
import org.tspec.expression.monitor.TestEvaluator;

/** The C runtime judges as the Java monitor does. {@code -Dtester.runs} sets how many runs each version gets. */
class RandomRequirementsTest {
    private static final int RUNS = Integer.getInteger("tester.runs", 400);
    private static final Set<MathFunction> INEXACT = Set.of(
            MathFunction.SIN,
            MathFunction.COS,
            MathFunction.EXP,
            MathFunction.LOG,
            MathFunction.POW,
            MathFunction.TANH,
            MathFunction.ATAN2);

    @ParameterizedTest
    @EnumSource
    void verdictAndRobustnessAreOurs(FmiVersion version, @TempDir Path temp) throws Exception {
        var fmu = new PackedFmu(TesterFmu.pack(new RandomRun(0).tester, version), temp);
        var tally = new EnumMap<Verdict, Integer>(Verdict.class);
        var kinds = new HashSet<Class<?>>();
        var unmet = new HashSet<Class<?>>();
        for (int seed = version == FmiVersion.V2 ? 0 : 1; seed < 2 * RUNS; seed += 2) {
            var run = new RandomRun(seed);
            Tester tester = run.tester;
            Trace trace = run.trace();
            CaseResult ours = TestEvaluator.completed("run", trace, tester.requirements(), (name, _) -> name);
            List<Expr> parts = tester.requirements().stream()
                    .flatMap(requirement -> requirement.formula().flatten().stream())
                    .toList();

            fmu.become(TesterFmu.runtimeSpec(tester, version));
            PackedFmu.Result result = fmu.judge(run.outputs);

            double margin = ours.margin().orElse(Double.POSITIVE_INFINITY);
            boolean inexact = Double.isFinite(margin)
                    && parts.stream()
                            .anyMatch(part -> part instanceof Expr.Call call && INEXACT.contains(call.function()));
            if (tester.sequence() != null
                    && Arrays.stream(trace.column("demand")).anyMatch(Double::isNaN)) {
                assertThat(result.verdict()).as("seed %d", seed).isNotEqualTo(Testers.code(Verdict.PASSED));
                continue;
            }
            assertThat(result.verdict())
                    .as("seed %d: %s", seed, tester.requirements())
                    .isEqualTo(Testers.code(ours.verdict()));
            assertThat(result.robustness())
                    .as("seed %d: %s", seed, tester.requirements())
                    .isCloseTo(margin, within(inexact ? 1e-12 * Math.max(1, Math.abs(margin)) : 0));
            tally.merge(ours.verdict(), 1, Integer::sum);
            if (ours.verdict() == Verdict.UNTESTED) {
                Precondition.of(tester.requirements().getFirst().formula(), trace.grid()).stream()
                        .filter(needed -> !needed.isMet(trace))
                        .forEach(needed -> unmet.add(needed.getClass()));
            }
            parts.forEach(part -> kinds.add(part.getClass()));
        }
        assertThat(tally).hasSize(3).allSatisfy((_, count) -> assertThat(count).isGreaterThan(RUNS / 10));
        assertThat(unmet).containsAll(kindsOf(Precondition.class).toList());
        assertThat(kinds)
                .containsAll(kindsOf(Expr.class)
                        .filter(kind -> kind != Expr.Channel.class && kind != Expr.Headroom.class)
                        .toList());
    }

    /** So that a new kind of expression cannot be forgotten. Those of metamorphic relations are in no requirement. */
    private static Stream<Class<?>> kindsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(RandomRequirementsTest::kindsOf)
                : Stream.of(type);
    }
}
