package org.tspec.semantics.table;

import static org.tspec.semantics.common.SpecException.resolved;

import java.util.Arrays;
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
import org.tspec.core.trace.Tolerance;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.expression.Expr;
import org.tspec.fmi.Variable;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.SampledColumn;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.Job;
import org.tspec.model.LogOutput;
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
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.MatchOptions;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.syntax.SourceText;

/** What a {@code matches} amounts to. */
public final class BaselineLookup {
    private BaselineLookup() {}

    /** Those in a job's expectations. */
    public static Stream<Matches> of(SystemJob job) {
        return Body.all(job, Expect.class)
                .flatMap(expect -> EcoreUtil2.eAllOfType(ExpectLookup.condition(expect), Matches.class).stream());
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
        return reading(matches, () -> SignalTable.read(matches, matches.getPath()));
    }

    /** The port, if that is all that is compared. */
    public static Optional<Port> port(Matches matches) {
        return matches.getActual() instanceof Reference use && use.getTarget() instanceof Port port
                ? Optional.of(port)
                : Optional.empty();
    }

    /** The name that its column has in a recording: the one that is given, or that of the signal. */
    public static Optional<String> columnName(Matches matches) {
        return Optional.ofNullable(matches.getColumn())
                .or(() -> matches.getActual() instanceof Reference use
                                && (use.getTarget() instanceof Port
                                        || use.getTarget() instanceof DerivedSignal
                                        || use.getTarget() instanceof LogOutput)
                        ? Optional.of(use.getTarget().getName())
                        : Optional.empty());
    }

    /** The column of its table. */
    public static int column(Matches matches) {
        if (columnName(matches).isEmpty()) {
            throw SpecException.elsewhere();
        }
        return reading(
                matches,
                () -> recording(matches)
                        .requireColumn(
                                port(matches).isPresent()
                                        ? matches.getColumn()
                                        : columnName(matches).orElse(null),
                                port(matches).orElse(null)));
    }

    /** The signal that a job compares, whether or not its baseline can be read. */
    public static TypedValue actual(Matches matches, Job job) {
        return Environment.inJob(job, () -> actual(matches, Elaborator.forSignals(job)));
    }

    /** It is a number or a plain condition. */
    private static TypedValue actual(Matches matches, ExpressionSite site) {
        TypedValue actual = site.scalar(matches.getActual());
        if (actual.type() != ValueType.BOOLEAN) {
            TypeRules.number(matches.getActual(), actual);
        }
        if (!actual.expr().parts(Expr.Measure.class).isEmpty()
                || actual.expr().parts(Expr.Signal.class).isEmpty()) {
            throw Problem.TYPE.at(
                    matches.getActual(), "this is no signal of the system", "compare an input or an output");
        }
        if (matches.getPath() != null && columnName(matches).isEmpty()) {
            throw Problem.MISSING_COLUMN.at(
                    matches.getActual(),
                    "this is not the name of a signal, so its column is unknown",
                    "name the column after the file, as in: column \"NAME\"");
        }
        return actual;
    }

    /** Under a temporal operator it holds sample by sample. Anywhere else it covers the run, and the whole table. */
    static Expr lower(Matches matches, ExpressionSite site) {
        site.context().requireWholeRun(matches, "matches");
        Job job = site.job();
        TypedValue actual = actual(matches, site);
        Tolerance tolerance = tolerance(matches);
        boolean whole = isWhole(matches);
        boolean fromTable = matches.getPath() != null;
        Expr baseline = fromTable
                ? SignalTable.baseline(signal(matches), isHeld(matches, actual))
                : site.on(peer(matches, job)).scalar(matches.getActual()).expr();
        long through = whole && fromTable && job instanceof SystemJob run
                ? signal(matches).endNanos(SystemLookup.stepOf(run))
                : 0;
        String name = port(matches).map(Port::getName).orElseGet(() -> SourceText.text(matches.getActual()));
        var inBand = new Expr.Matches(name, actual.expr(), baseline, tolerance, through);
        return whole ? new Expr.Always(TimeWindow.REST_OF_RUN, inBand) : inBand;
    }

    private static Tolerance tolerance(Matches matches) {
        return new Tolerance(
                Options.on(matches).number(MatchOptions.ABSOLUTE),
                Options.on(matches).number(MatchOptions.RELATIVE),
                Options.on(matches).nanos(MatchOptions.LEADING),
                Options.on(matches).nanos(MatchOptions.LAGGING));
    }

    /** The first spike of its table that lies in the stretch which a job compares, but between two samples. */
    public static Optional<SampledColumn.Spike> missedSpike(Matches matches, SystemJob job, Grid grid) {
        return Environment.inJob(
                job, () -> sampled(matches, job, grid).spikeInBaseline(tolerance(matches), stretch(matches)));
    }

    /** Its column at the samples of a job. */
    public static SampledColumn sampled(Matches matches, SystemJob job, Grid grid) {
        TypedValue actual = actual(matches, job);
        return Environment.inJob(
                job, () -> new SampledColumn(signal(matches), SignalTable.between(isHeld(matches, actual)), grid));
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
            if (outer instanceof Temporal temporal
                    && List.of("once", "historically").contains(temporal.getOperator())) {
                return TimeWindow.REST_OF_RUN;
            } else if (outer instanceof Temporal temporal) {
                TimeWindow window = StaticValue.window(temporal.getWindow());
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
                || Definitions.allIn(matches.getActual(), Reference.class).stream()
                        .allMatch(use -> switch (use.getTarget()) {
                            case Port port -> SignalTable.isDiscrete(port);
                            case LogOutput output -> output.isHeld() || hasWholeNumbers(matches);
                            default -> true;
                        });
    }

    /** A log holds such a column, and so must its baseline. */
    private static boolean hasWholeNumbers(Matches matches) {
        return Arrays.stream(signal(matches).values()).allMatch(value -> value == Math.rint(value));
    }

    /** A baseline in the unit of the log's output that it is compared with. */
    private static RecordedSignal inUnitOf(LogOutput output, Matches matches) {
        Unit own = Unit.named(
                recording(matches).table().headings().get(column(matches)).unit());
        Unit wanted = LogLookup.unit(output, (SystemDeclaration) output.eContainer());
        LinearTransformation conversion = own.conversionTo(wanted)
                .orElseThrow(() -> Problem.UNIT.at(
                        matches,
                        "the baseline is in " + own.name() + ", but '" + output.getName() + "' is in " + wanted.name()
                                + ", and " + own.obstacleTo(wanted),
                        "state the conversion with 'gain' and 'offset'"));
        return stored(matches).converted(conversion.gain(), conversion.offset());
    }

    private static RecordedSignal signal(Matches matches) {
        if (matches.getActual() instanceof Reference use
                && use.getTarget() instanceof LogOutput output
                && matches.getGain() == null
                && matches.getOffset() == null) {
            return inUnitOf(output, matches);
        }
        return recording(matches)
                .converted(
                        stored(matches),
                        column(matches),
                        port(matches).orElse(null),
                        matches.getGain(),
                        matches.getOffset());
    }

    /** The samples of its column, without its gain and offset. */
    static RecordedSignal stored(Matches matches) {
        return reading(matches, () -> recording(matches).signal(column(matches), Variable.Storage.FLOAT64));
    }

    private static SystemDeclaration peer(Matches matches, @Nullable Job job) {
        SystemDeclaration peer = resolved(matches.getSystem());
        if (job != null && !(job instanceof Test || job instanceof Falsify)) {
            throw Problem.MISPLACED.at(
                    matches,
                    ModelPackage.Literals.MATCHES__SYSTEM,
                    "only a test or a falsify can compare two systems",
                    "move this to one of those");
        }
        if (job instanceof SystemJob run && peer.equals(run.getSystem())) {
            throw Problem.MISPLACED.at(
                    matches,
                    ModelPackage.Literals.MATCHES__SYSTEM,
                    "this compares '" + peer.getName() + "' with itself",
                    "name another system, or a table in double quotes");
        }
        return peer;
    }

    private static <T> T reading(Matches matches, SpecException.FileStep<T> step) {
        try {
            return step.run();
        } catch (InputException failure) {
            Diagnostic cause = failure.diagnostic();
            String hint = cause.hint()
                    + (cause.code().equals("missing-file") ? " (to record it from a run: tspec record)" : "");
            throw Problem.TABLE.at(matches, ModelPackage.Literals.MATCHES__PATH, cause.message(), hint);
        }
    }
}
