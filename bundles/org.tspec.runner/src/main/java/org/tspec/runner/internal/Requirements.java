package org.tspec.runner.internal;

import java.util.List;
import java.util.Objects;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.assess.Requirement;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Elaborator;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.model.Expect;
import org.tspec.model.SystemJob;

/** Translates {@code expect} statements. */
final class Requirements {
    private Requirements() {}

    /** One without a name is named by its formula. */
    static List<Requirement> of(SystemJob job, Place place) {
        return Blocks.all(job, Expect.class)
                .map(expect -> {
                    String text = Sources.text(expect.getCondition());
                    return new Requirement(
                            Objects.requireNonNullElse(expect.getLabel(), text),
                            text,
                            new Elaborator(place, job)
                                    .formula(expect.getCondition())
                                    .expr(),
                            NodeModelUtils.getNode(expect).getStartLine());
                })
                .toList();
    }
}
