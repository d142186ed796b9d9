package org.tspec.semantics;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.model.Campaign;
import org.tspec.model.Declaration;
import org.tspec.model.Job;
import org.tspec.model.Named;
import org.tspec.model.Spec;
import org.tspec.semantics.campaign.Campaigns;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Chooses the jobs of a run from valid specs. */
public final class JobSelection {
    private JobSelection() {}

    /** The specs' own jobs in their order. An imported one counts where a campaign of theirs includes it. */
    public static List<DeclaredJob> all(List<Spec> specs) {
        Set<Declaration> own =
                specs.stream().flatMap(spec -> spec.getDeclarations().stream()).collect(Collectors.toSet());
        return specs.stream()
                .flatMap(spec -> spec.getDeclarations().stream())
                .flatMap(declaration -> switch (declaration) {
                    case Job job -> Stream.of(job);
                    case Campaign campaign -> Campaigns.jobs(campaign).stream().filter(job -> !own.contains(job));
                    default -> Stream.empty();
                })
                .distinct()
                .map(DeclaredJob::new)
                .toList();
    }

    /** The names of {@code --only}, with each campaign's replaced by those of its jobs. */
    private static List<String> spelledOut(List<Spec> specs, List<String> only) {
        return only.stream()
                .flatMap(name -> campaigns(specs)
                        .filter(campaign -> campaign.getName().equals(name))
                        .findFirst()
                        .map(campaign -> Campaigns.jobs(campaign).stream().map(Named::getName))
                        .orElse(Stream.of(name)))
                .toList();
    }

    private static Stream<Campaign> campaigns(List<Spec> specs) {
        return specs.stream().flatMap(spec -> SpecFiles.declarations(spec.eResource(), Campaign.class));
    }

    /** The errors within those files of some jobs that the language does not read. */
    public static List<Diagnostic> checkFiles(List<DeclaredJob> jobs) {
        return jobs.stream().flatMap(job -> job.checkFiles().stream()).toList();
    }

    /** Those of {@link #all} that are named, or in a campaign that is; all of them if none is. */
    public static List<DeclaredJob> select(List<Spec> specs, List<String> named) throws InputException {
        List<String> only = spelledOut(specs, named);
        List<DeclaredJob> all = all(specs);
        if (all.isEmpty()) {
            // A pipeline that runs nothing must not look green.
            throw new InputException(
                    "no-job",
                    "there is no job to run in "
                            + Hints.list(specs.stream()
                                    .map(spec ->
                                            SourceText.file(spec.eResource()).toString())
                                    .toList()),
                    "add a test or a search; the jobs of imported files run only if you name those files too");
        }
        List<String> names = Stream.concat(
                        all.stream().map(DeclaredJob::name), campaigns(specs).map(Named::getName))
                .toList();
        for (String wanted : only) {
            if (all.stream().noneMatch(job -> answersTo(job).contains(wanted))) {
                boolean part = wanted.contains(":");
                throw new InputException(
                        "no-job",
                        "--only " + wanted + ": there is no such " + (part ? "relation" : "job"),
                        Hints.forUnknown(
                                wanted,
                                part
                                        ? all.stream()
                                                .flatMap(job -> answersTo(job).stream())
                                                .toList()
                                        : names,
                                ""));
            }
        }
        return all.stream()
                .filter(job -> only.isEmpty() || answersTo(job).stream().anyMatch(only::contains))
                .toList();
    }

    /** Its name, then that of each of its parts. */
    private static List<String> answersTo(DeclaredJob job) {
        return Stream.concat(Stream.of(job.name()), job.parts().stream().map(part -> job.name() + ":" + part))
                .toList();
    }
}
