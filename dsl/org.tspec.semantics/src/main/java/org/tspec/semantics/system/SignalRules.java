package org.tspec.semantics.system;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.jspecify.annotations.Nullable;
import org.tspec.expression.Equation;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;
import org.tspec.fmi.Variable;
import org.tspec.model.Block;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.LogOutput;
import org.tspec.model.Named;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Value;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Expansion;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.log.LogLookup;

/** The signals of a run in expressions: inputs, outputs, and those that are derived from them. */
public final class SignalRules {
    private SignalRules() {}

    /** The derived signals of a job and of its system. */
    public static Stream<DerivedSignal> derivedIn(SystemJob job) {
        return Stream.of(SpecException.resolved(job.getSystem()), job)
                .flatMap(block -> Body.all(block, DerivedSignal.class));
    }

    /** How the columns of a job's derived signals are computed. */
    public static List<Equation> equations(SystemJob job) {
        return derivedIn(job)
                .map(signal -> new Equation(signal.getName(), value(signal, job).expr()))
                .toList();
    }

    /** Checks the derived signals that a system or a job declares. */
    public static void check(Block block, ProblemReporter reporter) {
        SystemJob job = block instanceof SystemJob own ? own : null;
        reporter.each(Body.all(block, DerivedSignal.class), signal -> {
            Definitions.requireNoCycle(signal, "define one of them by inputs and outputs alone");
            value(signal, job);
        });
        if (job != null && Body.has(job, DerivedSignal.class)) {
            SystemLookup.around(job)
                    .ifPresent(system -> reporter.requireUniqueNames(
                            Streams.<Named>concat(
                                    Body.all(system, Port.class), Body.all(system, LogOutput.class), derivedIn(job)),
                            "name"));
        }
        if (job != null) {
            // A signal of the system may be right by itself, and wrong with the duration of this job.
            SystemLookup.around(job).stream()
                    .flatMap(system -> Body.all(system, DerivedSignal.class))
                    .filter(signal -> !isWrongByItself(signal))
                    .forEach(signal -> reporter.changing(problem -> problem.place() == null
                                    ? problem
                                    : Problem.TYPE.atName(
                                            job,
                                            "in the signal '" + signal.getName() + "', " + problem.message(),
                                            problem.hintAtAnotherPlace()))
                            .attempt(() -> value(signal, job)));
        }
    }

    /** A choice between items takes its numbers from the first enumeration of the system that has them all. */
    public static TypedValue value(DerivedSignal signal, @Nullable SystemJob job) {
        var elaborator = new Elaborator(ExpressionContext.SIGNAL, job);
        Expression definition = signal.getValue();
        TypedValue value = Environment.inJob(job, () -> elaborator.scalar(definition));
        if (value.type() == ValueType.ITEM) {
            value = SystemLookup.around(signal).stream()
                    .flatMap(EnumerationLookup::of)
                    .flatMap(items ->
                            SpecException.unlessBroken(
                                    () -> elaborator.meeting(items).scalar(definition))
                                    .stream())
                    .findFirst()
                    .orElse(value);
        }
        return value.type().isLogical() ? value : TypeRules.number(definition, value);
    }

    private static boolean isWrongByItself(DerivedSignal signal) {
        try {
            value(signal, signal.eContainer() instanceof SystemJob job ? job : null);
            return false;
        } catch (SpecException problem) {
            return problem.place() != null;
        }
    }

    /** A requirement may be expected on any system that has signals of the names which it uses. */
    static TypedValue use(Reference use, Value declared, ExpressionSite site) {
        String name = declared.getName();
        site.context().requireSignals(use, name);
        SystemDeclaration peer = site.peer();
        SystemJob job = site.job() instanceof SystemJob own ? own : null;
        SystemDeclaration system = peer != null ? peer : job != null ? SpecException.resolved(job.getSystem()) : null;
        Value meant = system == null
                ? declared
                : Stream.concat(Stream.of(system), Stream.<Block>ofNullable(job))
                        .flatMap(block -> Body.all(block, Value.class))
                        .filter(signal -> name.equals(signal.getName()) && !(signal instanceof FmuInstance))
                        .findFirst()
                        // A log need not have what the model computes from its signals.
                        .or(() -> Optional.of(declared)
                                .filter(_ -> declared instanceof DerivedSignal && LogLookup.isLog(system)))
                        .orElseThrow(() -> Problem.UNKNOWN_NAME.at(
                                use,
                                "'" + system.getName() + "' has no signal '" + name + "'",
                                "declare an input or an output of that name there"));
        if (meant instanceof DerivedSignal signal) {
            try {
                return Expansion.of(signal, use, job, () -> site.scalar(signal.getValue()));
            } catch (SpecException problem) {
                boolean outermost = Expansion.current().isEmpty() && !EcoreUtil.isAncestor(signal, use);
                throw outermost
                                && problem.place() != null
                                && !problem.code().equals(Problem.TOO_LARGE.code())
                                && !Definitions.usedBy(signal).contains(signal)
                                && isWrongByItself(signal)
                        ? SpecException.elsewhere()
                        : problem;
            }
        }
        if (meant instanceof LogOutput output) {
            return LogLookup.value(use, output, (SystemDeclaration) output.eContainer(), declared, site.signal(name));
        }
        Variable variable = FmuLookup.variableOf((Port) meant);
        return TypedValue.varying(
                        FmuLookup.typeOf(variable),
                        site.signal(peer == null ? name : Expr.Matches.signalOf(peer.getName(), name)))
                .as(new Quantity(variable.unit(), variable.type() == Variable.Type.INTEGER, variable.enumeration()));
    }
}
