package org.tspec.runner.internal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.job.Job;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.simulation.Ports;
import org.tspec.dsl.internal.semantics.Campaigns;
import org.tspec.dsl.internal.semantics.DefinitionExtractor;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.dsl.internal.syntax.SpecFiles;
import org.tspec.model.Campaign;
import org.tspec.model.Declaration;
import org.tspec.model.Named;
import org.tspec.model.Spec;
import org.tspec.model.SystemJob;

/** A job in a valid spec, not yet translated. */
public final class DeclaredJob {
    private static final List<Translator<?>> TRANSLATORS = List.of(
            new TestTranslator(),
            new FalsifyTranslator(),
            new SearchTranslator(),
            new MergeTranslator(),
            new PlayTranslator(),
            new MetamorphicTranslator(),
            new LocalizeTranslator(),
            new NetworkTranslator());

    private final org.tspec.model.Job declaration;
    private final Translator<?> translator;

    public DeclaredJob(org.tspec.model.Job declaration) {
        this.declaration = declaration;
        this.translator = TRANSLATORS.stream()
                .filter(candidate -> candidate.declarationType().isInstance(declaration))
                .findFirst()
                .orElseThrow();
    }

    /** The specs' own jobs in their order. An imported one counts where a campaign of theirs includes it. */
    public static List<DeclaredJob> all(List<Spec> specs) {
        Set<Declaration> own =
                specs.stream().flatMap(spec -> spec.getDeclarations().stream()).collect(Collectors.toSet());
        return specs.stream()
                .flatMap(spec -> spec.getDeclarations().stream())
                .flatMap(declaration -> switch (declaration) {
                    case org.tspec.model.Job job -> Stream.of(job);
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
        return jobs.stream()
                .flatMap(job -> job.checkFiles(job.translator).stream())
                .toList();
    }

    private <D extends org.tspec.model.Job> Optional<Diagnostic> checkFiles(Translator<D> typed) {
        return typed.checkFiles(typed.declarationType().cast(declaration));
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
                                    .map(spec -> Sources.file(spec.eResource()).toString())
                                    .toList()),
                    "add a test or a search; the jobs of imported files run only if you name those files too");
        }
        List<String> names = Stream.concat(
                        all.stream().map(DeclaredJob::name), campaigns(specs).map(Named::getName))
                .toList();
        for (String wanted : only) {
            if (all.stream().noneMatch(job -> job.answersTo().contains(wanted))) {
                boolean part = wanted.contains(":");
                throw new InputException(
                        "no-job",
                        "--only " + wanted + ": there is no such " + (part ? "relation" : "job"),
                        Hints.forUnknown(
                                wanted,
                                part
                                        ? all.stream()
                                                .flatMap(job -> job.answersTo().stream())
                                                .toList()
                                        : names,
                                ""));
            }
        }
        return all.stream()
                .filter(job -> only.isEmpty() || job.answersTo().stream().anyMatch(only::contains))
                .toList();
    }

    /** Its name, then that of each of its parts. */
    private List<String> answersTo() {
        return Stream.concat(Stream.of(name()), parts(translator).stream().map(part -> name() + ":" + part))
                .toList();
    }

    private <D extends org.tspec.model.Job> List<String> parts(Translator<D> typed) {
        return typed.parts(typed.declarationType().cast(declaration));
    }

    public String name() {
        return declaration.getName();
    }

    public String kind() {
        return translator.keyword();
    }

    public SourcePosition position() {
        return Sources.position(declaration);
    }

    /** The signals of its system, if it has one. */
    public Optional<Ports> ports() {
        return declaration instanceof SystemJob job ? Optional.of(SystemTranslation.portsOf(job)) : Optional.empty();
    }

    public JobDefinition definition() {
        return DefinitionExtractor.of(declaration);
    }

    public org.tspec.model.Job declaration() {
        return declaration;
    }

    public Job translate(Stage stage) throws IOException {
        return translate(translator, stage);
    }

    private <D extends org.tspec.model.Job> Job translate(Translator<D> typed, Stage stage) throws IOException {
        return typed.translate(typed.declarationType().cast(declaration), stage);
    }
}
