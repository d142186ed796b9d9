package org.tspec.semantics;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.PlannedJob;
import org.tspec.model.Campaign;
import org.tspec.model.Declaration;
import org.tspec.model.Job;
import org.tspec.model.Named;
import org.tspec.model.Spec;
import org.tspec.semantics.job.CampaignLookup;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.option.JobTags;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** The jobs of a run, chosen from valid specs. */
public final class JobSelection {
    private final List<DeclaredJob> jobs;

    private JobSelection(List<DeclaredJob> jobs) {
        this.jobs = jobs;
    }

    /** Every job; there may be none. */
    public static JobSelection all(SpecLoader.Loaded loaded) {
        return new JobSelection(declared(loaded.specs()));
    }

    /** The jobs that {@link #select} gives. */
    public static JobSelection of(SpecLoader.Loaded loaded, List<String> only) throws InputException {
        return new JobSelection(select(loaded.specs(), only));
    }

    public List<PlannedJob> jobs() {
        return List.copyOf(jobs);
    }

    /** The errors within those files of the jobs that the language does not read. */
    public List<Diagnostic> checkFiles() {
        return declarations()
                .flatMap(job -> JobTranslator.of(job).checkFiles(job).stream())
                .toList();
    }

    Stream<Job> declarations() {
        return jobs.stream().map(DeclaredJob::declaration);
    }

    /** The specs' own jobs in their order. An imported one counts where a campaign of theirs includes it. */
    private static List<DeclaredJob> declared(List<Spec> specs) {
        Set<Declaration> own =
                specs.stream().flatMap(spec -> spec.getDeclarations().stream()).collect(Collectors.toSet());
        return specs.stream()
                .flatMap(spec -> spec.getDeclarations().stream())
                .flatMap(declaration -> switch (declaration) {
                    case Job job -> Stream.of(job);
                    case Campaign campaign ->
                        CampaignLookup.jobs(campaign).stream().filter(job -> !own.contains(job));
                    default -> Stream.empty();
                })
                .distinct()
                .map(DeclaredJob::new)
                .toList();
    }

    /** What a word of {@code --only} stands for: the names of a campaign's jobs, or else a job, or else a tag. */
    private static Stream<String> expanded(List<Spec> specs, List<String> selectors, String word) {
        boolean isTag = !selectors.contains(word) && selectors.contains(JobTags.PREFIX + word);
        return campaigns(specs)
                .filter(campaign -> campaign.getName().equals(word))
                .findFirst()
                .map(campaign -> CampaignLookup.jobs(campaign).stream().map(Named::getName))
                .orElse(Stream.of(isTag ? JobTags.PREFIX + word : word));
    }

    private static Stream<Campaign> campaigns(List<Spec> specs) {
        return specs.stream().flatMap(spec -> SpecFiles.declarations(spec.eResource(), Campaign.class));
    }

    /** The jobs that are named, have a tag that is, or are in a campaign that is; all of them if none is. */
    public static List<DeclaredJob> select(List<Spec> specs, List<String> named) throws InputException {
        List<DeclaredJob> all = declared(specs);
        if (all.isEmpty()) {
            // A pipeline that runs nothing must not look green.
            List<String> files = specs.stream()
                    .map(spec -> SourceText.file(spec.eResource()).toString())
                    .toList();
            throw new InputException(
                    "no-job",
                    "there is no job to run in " + Hints.list(files),
                    "add a test or a search; the jobs of imported files run only if you name those files too");
        }
        List<String> selectors =
                all.stream().flatMap(job -> selectors(job, named).stream()).toList();
        List<String> only =
                named.stream().flatMap(word -> expanded(specs, selectors, word)).toList();
        List<String> tags =
                all.stream().flatMap(job -> job.tags().stream()).distinct().toList();
        for (String wanted : only) {
            if (!selectors.contains(wanted)) {
                List<String> names = Stream.of(
                                all.stream().map(DeclaredJob::name),
                                campaigns(specs).map(Named::getName),
                                tags.stream())
                        .flatMap(some -> some)
                        .toList();
                throw unknown(wanted, names, tags, selectors);
            }
        }
        return all.stream()
                .filter(job -> only.isEmpty() || selectors(job, named).stream().anyMatch(only::contains))
                .toList();
    }

    private static InputException unknown(
            String wanted, List<String> names, List<String> tags, List<String> selectors) {
        String start = "--only " + wanted + ": there is no such ";
        if (wanted.startsWith(JobTags.PREFIX)) {
            List<String> known = tags.stream().map(JobTags.PREFIX::concat).toList();
            return new InputException(
                    "no-job",
                    start + "tag",
                    tags.isEmpty()
                            ? "give a job one, as in: with tags = \"smoke\""
                            : Hints.forUnknown(wanted, known, ""));
        }
        return wanted.contains(":")
                ? new InputException("no-job", start + "case or relation", Hints.forUnknown(wanted, selectors, ""))
                : new InputException(
                        "no-job", start + (tags.isEmpty() ? "job" : "job or tag"), Hints.forUnknown(wanted, names, ""));
    }

    /** Its name and its tags; and the names of its parts, which may be very many, if any word asks for a part. */
    private static List<String> selectors(DeclaredJob job, List<String> named) {
        List<String> parts = named.stream().anyMatch(word -> word.contains(":"))
                ? JobTranslator.of(job.declaration()).parts(job.declaration())
                : List.of();
        return Stream.of(
                        Stream.of(job.name()),
                        parts.stream().map(part -> job.name() + ":" + part),
                        job.tags().stream().map(JobTags.PREFIX::concat))
                .flatMap(some -> some)
                .toList();
    }
}
