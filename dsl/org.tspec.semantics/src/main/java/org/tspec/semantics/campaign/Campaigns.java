package org.tspec.semantics.campaign;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResource;
import org.tspec.model.Campaign;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.job.JobTranslators;
import org.tspec.syntax.SpecFiles;

/** Which jobs a {@code campaign} holds. */
public final class Campaigns {
    private Campaigns() {}

    /** The campaigns of a file, and then those of its imports. */
    public static List<Campaign> seenFrom(Resource spec) {
        return visibleIn(spec, Campaign.class).toList();
    }

    /** The jobs of a valid campaign in their order, each once. */
    public static List<Job> jobs(Campaign campaign) {
        return Blocks.all(campaign, Include.class)
                .flatMap(include -> include.getJobs().stream()
                        .flatMap(job -> JobTranslators.of(job).exportedJobs(job, include).stream()))
                .distinct()
                .toList();
    }

    /** The declarations of a kind in a file, and then those of its imports. */
    public static <T> Stream<T> visibleIn(Resource spec, Class<T> kind) {
        return ((XtextResource) spec)
                .getResourceServiceProvider().get(SpecFiles.class).withImports(spec).stream()
                        .flatMap(file -> SpecFiles.declarations(file, kind));
    }
}
