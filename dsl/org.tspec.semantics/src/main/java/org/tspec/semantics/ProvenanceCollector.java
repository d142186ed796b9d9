package org.tspec.semantics;

import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.SystemWiring;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.ModelDescription;
import org.tspec.io.output.ToolVersion;
import org.tspec.model.Expect;
import org.tspec.model.FmuInstance;
import org.tspec.model.Job;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Spec;
import org.tspec.model.SspComponent;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.document.CoverageCollector;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.system.WiringDescriber;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Gathers what a run tests, and all its warnings. The result does not depend on where the files lie. */
public final class ProvenanceCollector {
    /** The folders of an absolute path in quotes. */
    private static final Pattern QUOTED_FOLDERS =
            Pattern.compile("(?<=(?:^|[\\s(])['\"])(?:[A-Za-z]:)?[/\\\\][^'\"]*[/\\\\]");

    private final @Nullable Instant start;
    private final List<Path> specFiles;
    private final List<Provenance.Fmu> fmus;
    private final List<SystemWiring> systems;
    private final List<NamedRequirement> unexpected;
    private final CoverageCollector coverage;

    /** Reads the FMUs at once, as they are when the run starts. */
    public ProvenanceCollector(SpecLoader.Loaded loaded, JobSelection jobs, @Nullable Instant start)
            throws IOException {
        List<Spec> specs = loaded.specs();
        this.start = start;
        specFiles =
                specs.stream().map(spec -> SourceText.file(spec.eResource())).toList();
        fmus = fmus(jobs);
        systems = WiringDescriber.of(jobs.declarations().toList());
        unexpected = unexpected(specs.getFirst());
        coverage = new CoverageCollector(specs, ProvenanceCollector::portable);
    }

    private static List<Provenance.Fmu> fmus(JobSelection jobs) throws IOException {
        Iterable<EObject> used = Traverser.forGraph(ProvenanceCollector::sources)
                .depthFirstPreOrder(jobs.declarations().toList());
        Map<Path, Provenance.Fmu> byFile = new LinkedHashMap<>();
        for (FmuInstance instance : Streams.stream(used)
                .filter(SystemDeclaration.class::isInstance)
                .flatMap(system -> SystemLookup.instances((SystemDeclaration) system))
                .toList()) {
            FmuArchive archive = FmuLookup.archive(instance);
            Path file = archive.file().toAbsolutePath().normalize();
            if (!byFile.containsKey(file)) {
                ModelDescription description = archive.description();
                byFile.put(
                        file,
                        new Provenance.Fmu(
                                instance instanceof SspComponent component
                                        ? portable(component.getOrigin().getPath()) + "/" + file.getFileName()
                                        : portable(instance.getPath()),
                                FileCache.sha256(SystemLookup.statementOf(instance), archive.file()),
                                description.modelName(),
                                Strings.emptyToNull(description.version()),
                                Strings.emptyToNull(description.generationTool()),
                                Strings.emptyToNull(description.generationDateAndTime())));
            }
        }
        return byFile.values().stream().distinct().toList();
    }

    private static String portable(String path) {
        Path file = Path.of(path.replace('\\', '/'));
        return (file.isAbsolute() ? String.valueOf(file.getFileName()) : path).replace('\\', '/');
    }

    /** A job simulates its own system, those that its requirements compare with, and those of the jobs it takes from. */
    private static Iterable<EObject> sources(EObject declaration) {
        return EcoreUtil2.eAllOfType(declaration, EObject.class).stream()
                .flatMap(part -> part.eCrossReferences().stream())
                .filter(target -> target instanceof Job
                        || target instanceof SystemDeclaration
                        || target instanceof NamedRequirement)
                .toList();
    }

    /** A job that is only imported, or left out by {@code --only}, expects its requirements all the same. */
    private static List<NamedRequirement> unexpected(Spec spec) {
        Set<NamedRequirement> expected = SpecFiles.loadedWith(spec, Job.class)
                .flatMap(job -> Body.all(job, Expect.class))
                .flatMap(expect -> ExpectLookup.requirement(expect).stream())
                .collect(Collectors.toSet());
        return SpecFiles.loadedWith(spec, NamedRequirement.class)
                .filter(requirement -> !expected.contains(requirement))
                .toList();
    }

    /** {@code diagnostics} are the warnings from before the first job. One without a place is on the first spec. */
    public Provenance collect(List<Diagnostic> diagnostics, List<JobResult> results) {
        var warnings = new ArrayList<Provenance.Warning>();
        for (Diagnostic diagnostic : diagnostics) {
            SourcePosition position = diagnostic.position();
            warnings.add(warning(
                    position == null ? new SourcePosition(specFiles.getFirst(), 1, 1, 1, "") : position,
                    diagnostic.message()));
        }
        for (NamedRequirement requirement : unexpected) {
            warnings.add(warning(
                    SourceText.position(requirement),
                    "no job expects the requirement '" + ExpectLookup.name(requirement) + "', so it is not tested"));
        }
        for (JobResult job : results) {
            job.findings().details().warnings().forEach(message -> warnings.add(warning(job.position(), message)));
        }
        return new Provenance(
                ToolVersion.current(),
                start,
                fmus,
                warnings,
                unexpected.stream().map(ExpectLookup::name).toList(),
                coverage.collect(results),
                systems);
    }

    private Provenance.Warning warning(SourcePosition position, String message) {
        return new Provenance.Warning(
                String.valueOf(position.file().getFileName()),
                position.line(),
                withoutFolders(message, position.file()));
    }

    /** A path in a message then starts at its spec, or else is only a file's name. */
    private String withoutFolders(String message, Path spec) {
        List<String> folders = Stream.concat(Stream.of(spec), specFiles.stream())
                .flatMap(file -> Stream.of(
                        file, file.toAbsolutePath(), file.toAbsolutePath().normalize()))
                .flatMap(file -> Stream.ofNullable(file.getParent()))
                .map(folder -> folder + File.separator)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .toList();
        String relative = message.replaceAll("(?<![^\\s'\"(])(?:" + String.join("|", folders) + ")", "");
        return QUOTED_FOLDERS.matcher(relative).replaceAll("");
    }
}
