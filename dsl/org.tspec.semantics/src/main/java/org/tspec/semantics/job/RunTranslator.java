package org.tspec.semantics.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Expect;
import org.tspec.model.NamedRequirement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Inheritance;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.sequence.SequenceTranslator;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.table.DriveLookup;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;
import org.tspec.test.CasePlan;

/** Translates what a job drives and expects in a run. */
public final class RunTranslator {
    private RunTranslator() {}

    /** The signal of each input that a job drives, by an expression or from a table. */
    public static Map<String, Expr> drives(SystemJob job) {
        var drives = new HashMap<String, Expr>();
        Body.all(job, DriveFrom.class).forEach(drive -> drives.putAll(DriveLookup.signals(drive)));
        var elaborator = new Elaborator(ExpressionContext.DRIVE, job);
        for (Drive drive : Body.all(job, Drive.class).toList()) {
            drives.put(
                    drive.getInput().getName(),
                    FmuLookup.valueFor(FmuLookup.variableOf(drive.getInput()), drive.getValue(), elaborator)
                            .expr());
        }
        return drives;
    }

    /** One simulation of a job, on a variant of its system. */
    public static CasePlan.Setup setup(SystemJob job, SystemDefinition system) {
        return new CasePlan.Setup(
                system,
                StaticValue.durationNanos(job),
                drives(job),
                SequenceTranslator.of(job)
                        .map(SequenceTranslator.Lowered::agent)
                        .orElse(null));
    }

    /** Its expectations, after those of its sequence. One without a name is named by its formula. */
    public static List<Requirement> requirements(SystemJob job) {
        Stream<Requirement> ofSequence =
                SequenceTranslator.of(job).stream().flatMap(sequence -> sequence.requirements().stream());
        return Stream.concat(ofSequence, Body.all(job, Expect.class).map(expect -> {
                    String text = SourceText.text(ExpectLookup.condition(expect));
                    var elaborator = new Elaborator(LanguageFeatures.contextOf(expect), job);
                    return new Requirement(
                            ExpectLookup.name(expect).orElse(text),
                            text,
                            elaborator.formula(expect.getCondition()).expr(),
                            NodeModelUtils.getNode(expect).getStartLine(),
                            elaborator.origins());
                }))
                .toList();
    }

    /** The names of the requirements on a system and on those that it extends, in all the files of the run. */
    public static List<String> requirementsOn(SystemDeclaration system) {
        return ModelCache.get(
                system,
                NamedRequirement.class,
                () -> SpecFiles.loadedWith(system, NamedRequirement.class)
                        .filter(requirement -> system.equals(requirement.getSystem())
                                || Inheritance.ancestors(system).contains(requirement.getSystem()))
                        .map(ExpectLookup::name)
                        .distinct()
                        .toList());
    }
}
