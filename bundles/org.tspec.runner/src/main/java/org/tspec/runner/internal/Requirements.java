package org.tspec.runner.internal;

import java.util.List;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.assess.Requirement;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Elaborator;
import org.tspec.dsl.internal.semantics.Expectations;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.dsl.internal.syntax.SpecFiles;
import org.tspec.model.Expect;
import org.tspec.model.NamedRequirement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;

/** Translates {@code expect} statements. */
final class Requirements {
    private Requirements() {}

    /** One without a name is named by its formula. */
    static List<Requirement> of(SystemJob job, Place place) {
        return Blocks.all(job, Expect.class)
                .map(expect -> {
                    String text = Sources.text(Expectations.condition(expect));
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
    static List<String> declaredOn(SystemDeclaration system) {
        return List.copyOf(system.eResource().getResourceSet().getResources()).stream()
                .flatMap(file -> SpecFiles.declarations(file, NamedRequirement.class))
                .filter(requirement -> system.equals(requirement.getSystem()))
                .map(Expectations::name)
                .distinct()
                .toList();
    }
}
