package org.tspec.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;

class WaveformCornerTest {
    @Test
    void aNarrowTriangleBetweenTwoSamplesHasThreeBreaks() {
        Expr distance = new Expr.Call(
                MathFunction.ABS,
                List.of(new Expr.Arithmetic(
                        ArithmeticOperator.SUBTRACT, new Expr.Time(), new Expr.Literal(0.537), false)));
        Expr peak = new Expr.Arithmetic(ArithmeticOperator.SUBTRACT, new Expr.Literal(0.001), distance, false);
        Expr triangle = new Expr.Call(MathFunction.MAX, List.of(new Expr.Literal(0), peak));
        var waveform =
                FormulaWaveform.of(triangle, new Grid(new StepSize(1, 10), 11)).orElseThrow();

        double[] breaks = DoubleStream.iterate(
                        waveform.nextBreak(0.5, 0.6), at -> at < 0.6, at -> waveform.nextBreak(at, 0.6))
                .toArray();

        assertThat(breaks).containsExactly(new double[] {0.536, 0.537, 0.538}, within(1e-12));
    }
}
