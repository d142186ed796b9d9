package org.tspec.semantics.test;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Assignment;
import org.tspec.model.Constant;
import org.tspec.model.Expect;
import org.tspec.model.Sweep;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Test;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.check.RunChecks;
import org.tspec.semantics.check.SystemChecks;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Constants;
import org.tspec.semantics.expression.Expectations;
import org.tspec.semantics.system.Wiring;
import org.tspec.semantics.table.Baselines;
import org.tspec.semantics.table.TableDrives;
import org.tspec.syntax.SourceText;

/** The sweeps of a test, and the test with each choice of its swept constants. */
record SweepChecks(ProblemReporter reporter) {
    private static final String DOUBLE_DRIVER = "double-driver";

    void check(Test test) {
        List<Sweep> sweeps = Blocks.all(test, Sweep.class).toList();
        if (sweeps.isEmpty()) {
            return;
        }
        reporter.requireUnique(sweeps.stream(), sweep -> "a sweep of " + subject(sweep), "join their values in one");
        reporter.each(sweeps.stream(), sweep -> check(test, sweep));
        reporter.attempt(() -> {
            List<Sweeps.Axis> axes = SpecException.quietly(() -> Sweeps.axes(test));
            if (Sweeps.count(axes) > Sweeps.MOST_CASES) {
                throw new SpecException(
                        sweeps.getLast(),
                        "too-large",
                        "the sweeps multiply to more than " + Sweeps.MOST_CASES + " cases",
                        "take fewer values, or split the test");
            }
            checkChoices(
                    test,
                    axes.stream()
                            .filter(axis -> axis.sweep().getConstant() != null)
                            .toList());
        });
    }

    private static String subject(Sweep sweep) {
        return sweep.getTarget() == null
                ? "'" + SpecException.resolved(sweep.getConstant()).getName() + "'"
                : BlockChecks.nameOf(sweep.getTarget());
    }

    private void check(Test test, Sweep sweep) {
        var seen = new HashSet<String>();
        for (Sweeps.Point point : Sweeps.points(sweep)) {
            if (!seen.add(point.text())) {
                throw new SpecException(
                        sweep, "duplicate", "the value " + point.text() + " is given twice", "remove one");
            }
        }
        Set<Constant> inValues = Constants.usedBy(Stream.of(sweep));
        for (Sweep other : Blocks.all(test, Sweep.class).toList()) {
            if (!other.equals(sweep) && inValues.contains(other.getConstant())) {
                throw new SpecException(
                        sweep,
                        "cycle",
                        "these values depend on " + subject(other) + ", which is swept too",
                        "sweep a factor instead, or a constant that is a record of both");
            }
        }
        if (sweep.getTarget() == null) {
            Stream<EObject> parts = Stream.<Stream<? extends EObject>>of(
                            test.getStatements().stream().filter(statement -> !(statement instanceof Sweep)),
                            Blocks.all(test, Expect.class).map(Expectations::condition),
                            systems(test))
                    .flatMap(some -> some);
            if (!Constants.usedBy(parts).contains(sweep.getConstant())) {
                throw new SpecException(
                        sweep,
                        "unused",
                        "neither this test nor its system uses " + subject(sweep) + ", so it changes nothing",
                        "use it in a set, a drive or an expectation, or remove this statement");
            }
        } else {
            requireFree(test, sweep);
        }
    }

    /** A value that something else replaces would make all cases the same. */
    private static void requireFree(Test test, Sweep sweep) {
        Endpoint swept = Wiring.endpointOf(sweep.getTarget());
        if (Blocks.all(test, Assignment.class).anyMatch(set -> Wiring.isSame(set.getTarget(), swept))) {
            throw new SpecException(sweep, "duplicate", subject(sweep) + " is both set and swept", "remove one");
        }
        if (Wiring.isConnected(swept, test.getSystem())) {
            throw new SpecException(
                    sweep.getTarget(),
                    DOUBLE_DRIVER,
                    subject(sweep) + " is connected",
                    "sweep what feeds the connection");
        }
        if (TableDrives.drivenInputs(test).anyMatch(input -> Wiring.isSame(input.getBinding(), swept))) {
            throw new SpecException(
                    sweep.getTarget(),
                    DOUBLE_DRIVER,
                    subject(sweep) + " is both driven and swept",
                    "remove the drive, or sweep a constant that it uses");
        }
    }

    private static Stream<SystemDeclaration> systems(Test test) {
        return Stream.concat(Stream.of(SpecException.resolved(test.getSystem())), Baselines.peers(test).stream());
    }

    /** Stops at the first choice with an error, unless the test is wrong as it is declared: that is reported. */
    private static void checkChoices(Test test, List<Sweeps.Axis> axes) {
        Set<Constant> inSystems = Constants.usedBy(systems(test));
        boolean systemsChange =
                axes.stream().anyMatch(axis -> inSystems.contains(axis.sweep().getConstant()));
        if (axes.isEmpty() || firstError(test, true).isPresent()) {
            return;
        }
        for (int index = 0; index < Sweeps.count(axes); index++) {
            Sweeps.Choice choice = Sweeps.choice(axes, index);
            Optional<SpecException> error = Bindings.with(choice.constants(), () -> firstError(test, systemsChange));
            if (error.isPresent()) {
                SpecException problem = error.get();
                EObject place = problem.place();
                throw new SpecException(
                        axes.getFirst().sweep(),
                        problem.code(),
                        "with " + choice.name(axes) + ": " + problem.message()
                                + (place == null || NodeModelUtils.getNode(place) == null
                                        ? ""
                                        : ", in: " + StringUtils.abbreviate(SourceText.text(place), 60)),
                        problem.hintAtAnotherPlace());
            }
        }
    }

    /** One that has a place, if there is such a one. */
    private static Optional<SpecException> firstError(Test test, boolean withSystems) {
        var errors = new ArrayList<SpecException>();
        // The declared values give the same warnings, or else the verdict of the case says it.
        var collector = new ProblemReporter(errors::add, _ -> {});
        if (withSystems) {
            systems(test).forEach(new SystemChecks(collector)::check);
        }
        new RunChecks(collector).check(test);
        return errors.stream().min(Comparator.comparing(problem -> problem.place() == null));
    }
}
