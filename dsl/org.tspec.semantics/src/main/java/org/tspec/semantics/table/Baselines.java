package org.tspec.semantics.table;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Tolerance;
import org.tspec.expression.Expr;
import org.tspec.fmi.Variable;
import org.tspec.io.table.SampledColumn;
import org.tspec.model.Expect;
import org.tspec.model.Job;
import org.tspec.model.Matches;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Temporal;
import org.tspec.model.Test;
import org.tspec.model.Until;
import org.tspec.model.Whenever;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.Elaboration;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.Expectations;
import org.tspec.semantics.expression.MatchOptions;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Systems;
import org.tspec.syntax.SourceText;

/** What a {@code matches} amounts to. */
public final class Baselines {
    private Baselines() {}

    /** Those in a job's expectations. */
    public static Stream<Matches> of(SystemJob job) {
        return Blocks.all(job, Expect.class)
                .flatMap(expect -> EcoreUtil2.eAllOfType(Expectations.condition(expect), Matches.class).stream());
    }

    /** The systems that a job compares its own with. */
    public static List<SystemDeclaration> peers(SystemJob job) {
        return of(job).map(Matches::getSystem)
                .filter(Objects::nonNull)
                .map(SpecException::resolved)
                .distinct()
                .toList();
    }

    public static SignalTable recording(Matches matches) {
        try {
            return SignalTables.read(matches, matches.getPath());
        } catch (InputException failure) {
            throw problem(matches, failure);
        }
    }

    /** The port, if that is all that is compared. */
    public static Optional<Port> port(Matches matches) {
        return matches.getActual() instanceof Reference use && use.getTarget() instanceof Port port
                ? Optional.of(port)
                : Optional.empty();
    }

    /** The column of its table. */
    public static int column(Matches matches) {
        try {
            return recording(matches)
                    .requireColumn(matches.getColumn(), port(matches).orElse(null));
        } catch (InputException failure) {
            throw problem(matches, failure);
        }
    }

    /** The signal that a job compares, whether or not its baseline can be read. */
    public static Expr actual(Matches matches, Job job) {
        return Bindings.inJob(
                job,
                () -> actual(matches, new Elaborator(ExpressionContext.TEST_EXPECTATION, job))
                        .expr());
    }

    /** It is a number or a plain condition. */
    private static TypedValue actual(Matches matches, Elaboration elaboration) {
        TypedValue actual = elaboration.scalar(matches.getActual());
        if (actual.type() != ValueType.BOOLEAN) {
            TypeRules.number(matches.getActual(), actual);
        }
        if (actual.expr().flatten().stream().anyMatch(Expr.Measure.class::isInstance)
                || actual.expr().flatten().stream().noneMatch(Expr.Signal.class::isInstance)) {
            throw new SpecException(
                    matches.getActual(),
                    TypeRules.CODE,
                    "this is no signal of the system",
                    "compare an input or an output");
        }
        if (matches.getPath() != null
                && matches.getColumn() == null
                && port(matches).isEmpty()) {
            throw new SpecException(
                    matches.getActual(),
                    "missing-column",
                    "this is not the name of a signal, so its column is unknown",
                    "name the column after the file, as in: column \"NAME\"");
        }
        return actual;
    }

    /** Under a temporal operator it holds sample by sample. Anywhere else it covers the run, and the whole table. */
    static Expr lower(Matches matches, Elaboration elaboration) {
        elaboration.context().requireSignals(matches, "matches");
        Job job = elaboration.job();
        TypedValue actual = actual(matches, elaboration);
        Tolerance tolerance = tolerance(matches);
        boolean whole = isWhole(matches);
        boolean fromTable = matches.getPath() != null;
        Expr baseline = fromTable
                ? recording(matches).baseline(values(matches), isHeld(matches, actual))
                : elaboration.on(peer(matches, job)).scalar(matches.getActual()).expr();
        long through = whole && fromTable && job instanceof SystemJob run
                ? recording(matches).endNanos(Systems.stepOf(run))
                : 0;
        String name = port(matches).map(Port::getName).orElseGet(() -> SourceText.text(matches.getActual()));
        var inBand = new Expr.Matches(name, actual.expr(), baseline, tolerance, through);
        return whole ? new Expr.Always(TimeWindow.REST_OF_RUN, inBand) : inBand;
    }

    private static Tolerance tolerance(Matches matches) {
        return new Tolerance(
                Options.on(matches).number(MatchOptions.ABSOLUTE),
                Options.on(matches).number(MatchOptions.RELATIVE),
                Times.nanos(Options.on(matches).number(MatchOptions.LEADING)),
                Times.nanos(Options.on(matches).number(MatchOptions.LAGGING)));
    }

    /** The first spike of its table that lies in the stretch which a job compares, but between two samples. */
    public static Optional<SampledColumn.Spike> missedSpike(Matches matches, SystemJob job, Grid grid) {
        return Bindings.inJob(
                job, () -> sampled(matches, job, grid).spikeInBaseline(tolerance(matches), stretch(matches)));
    }

    /** Its column at the samples of a job. */
    public static SampledColumn sampled(Matches matches, SystemJob job, Grid grid) {
        return Bindings.inJob(job, () -> {
            TypedValue actual = actual(matches, new Elaborator(ExpressionContext.TEST_EXPECTATION, job));
            return recording(matches).sampled(values(matches), isHeld(matches, actual), grid);
        });
    }

    /** Whether it stands under no temporal operator, and so covers the run and the whole table. */
    public static boolean isWhole(Matches matches) {
        return Stream.of(Temporal.class, Until.class, Whenever.class)
                .allMatch(kind -> EcoreUtil2.getContainerOfType(matches, kind) == null);
    }

    /** The part of the run that the windows of the operators around it reach. */
    private static TimeWindow stretch(Matches matches) {
        long from = 0;
        double to = 0;
        for (EObject outer : EcoreUtil2.getAllContainers(matches)) {
            if (outer instanceof Temporal temporal) {
                TimeWindow window = Values.window(temporal.getWindow());
                from += window.fromNanos();
                to += (double) window.toNanos();
            } else if (outer instanceof Until || outer instanceof Whenever) {
                to = Double.POSITIVE_INFINITY;
            }
        }
        return EcoreUtil2.getContainerOfType(matches, Temporal.class) == null
                ? TimeWindow.REST_OF_RUN
                : new TimeWindow(from, Math.max(from, (long) to));
    }

    private static boolean isHeld(Matches matches, TypedValue actual) {
        return matches.isHeld()
                || recording(matches).table().isHeld(column(matches))
                || actual.type() == ValueType.BOOLEAN
                || EcoreUtil2.eAllOfType(matches.getActual(), Reference.class).stream()
                        .allMatch(use -> !(use.getTarget() instanceof Port port) || SignalTable.isDiscrete(port));
    }

    private static double[] values(Matches matches) {
        try {
            return SignalTable.converted(
                    SignalTables.numbers(matches, matches.getPath(), column(matches), Variable.Storage.FLOAT64),
                    matches.getGain(),
                    matches.getOffset());
        } catch (InputException failure) {
            throw problem(matches, failure);
        }
    }

    private static SystemDeclaration peer(Matches matches, @Nullable Job job) {
        SystemDeclaration peer = SpecException.resolved(matches.getSystem());
        if (job != null && !(job instanceof Test test && !peer.equals(test.getSystem()))) {
            throw new SpecException(
                    matches,
                    ModelPackage.Literals.MATCHES__SYSTEM,
                    "misplaced",
                    job instanceof Test
                            ? "this compares '" + peer.getName() + "' with itself"
                            : "only a test can compare two systems",
                    job instanceof Test ? "name another system, or a table in double quotes" : "move this to a test");
        }
        return peer;
    }

    private static SpecException problem(Matches matches, InputException failure) {
        Diagnostic cause = failure.diagnostic();
        return new SpecException(
                matches,
                ModelPackage.Literals.MATCHES__PATH,
                SignalTables.CODE,
                cause.message(),
                cause.hint() + (cause.code().equals("missing-file") ? " (to record it from a run: tspec record)" : ""));
    }
}
