package org.tspec.dsl.internal.semantics;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResource;
import org.tspec.dsl.internal.syntax.SpecFiles;
import org.tspec.model.Campaign;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.PlayDeclaration;

/** Which jobs a {@code campaign} holds. */
public final class Campaigns {
    private Campaigns() {}

    /** The campaigns of a file, and then those of its imports. */
    public static List<Campaign> seenFrom(Resource spec) {
        return declarations(spec, Campaign.class).toList();
    }

    /** The jobs of a valid campaign in their order, each once. A merge brings its plays along. */
    public static List<Job> jobs(Campaign campaign) {
        return Blocks.all(campaign, Include.class)
                .flatMap(include -> include.getJobs().stream())
                .<Job>flatMap(job -> job instanceof MergeDeclaration merge
                        ? Stream.concat(Stream.of(merge), playsOf(merge, campaign))
                        : Stream.of(job))
                .distinct()
                .toList();
    }

    /** The plays of a merge that a campaign's file declares or imports. */
    public static Stream<PlayDeclaration> playsOf(MergeDeclaration merge, Campaign campaign) {
        return declarations(campaign.eResource(), PlayDeclaration.class).filter(play -> merge.equals(play.getMerge()));
    }

    private static <T> Stream<T> declarations(Resource spec, Class<T> kind) {
        return ((XtextResource) spec)
                .getResourceServiceProvider().get(SpecFiles.class).withImports(spec).stream()
                        .flatMap(file -> SpecFiles.declarations(file, kind));
    }
}
