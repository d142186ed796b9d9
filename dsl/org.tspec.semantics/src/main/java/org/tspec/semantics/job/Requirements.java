package org.tspec.semantics.job;

import java.util.List;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.expression.monitor.Requirement;
import org.tspec.model.Expect;
import org.tspec.model.NamedRequirement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.Expectations;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Translates {@code expect} statements. */
public final class Requirements {
    private Requirements() {}

    /** One without a name is named by its formula. */
    public static List<Requirement> of(SystemJob job, ExpressionContext place) {
        return Blocks.all(job, Expect.class)
                .map(expect -> {
                    String text = SourceText.text(Expectations.condition(expect));
                    var elaborator = new Elaborator(place, job);
                    return new Requirement(
                            Expectations.name(expect).orElse(text),
                            text,
                            elaborator.formula(expect.getCondition()).expr(),
                            NodeModelUtils.getNode(expect).getStartLine(),
                            elaborator::spelling);
                })
                .toList();
    }

    /** The names of the requirements on a system, in all the files of the run. */
    public static List<String> declaredOn(SystemDeclaration system) {
        return List.copyOf(system.eResource().getResourceSet().getResources()).stream()
                .flatMap(file -> SpecFiles.declarations(file, NamedRequirement.class))
                .filter(requirement -> system.equals(requirement.getSystem()))
                .map(Expectations::name)
                .distinct()
                .toList();
    }
}
