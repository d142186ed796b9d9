package org.tspec.semantics.document;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.DocumentCoverage;
import org.tspec.core.result.DocumentCoverage.Cover;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Verdict;
import org.tspec.io.requirement.Identifiers;
import org.tspec.io.requirement.RequirementDocument;
import org.tspec.model.Expect;
import org.tspec.model.Import;
import org.tspec.model.Job;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Spec;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/**
 * Finds what covers each requirement of the documents of a run. A spec, with its imports, covers the documents that they
 * import, as two specs may have documents with the same identifiers. One that imports none covers all.
 */
public final class CoverageCollector {
    private final List<Spec> specs;
    private final Map<Path, Imported> documents = new LinkedHashMap<>();

    /** The documents that each spec covers, by their files. */
    private final Map<Spec, Set<Path>> scopes = new LinkedHashMap<>();

    /** {@code name} is the one that results show. */
    private record Imported(String name, RequirementDocument contents) {}

    /** A requirement of a document. */
    private record Target(Path file, String key) {}

    /** Reads the documents at once, as they are when the run starts. {@code portable} makes a name of a path in a spec. */
    public CoverageCollector(List<Spec> specs, UnaryOperator<String> portable) {
        this.specs = specs;
        for (Spec spec : specs) {
            var files = new LinkedHashSet<Path>();
            for (Import declaration : DocumentLookup.importsVisibleIn(spec.eResource())) {
                RequirementDocument contents = DocumentLookup.document(declaration);
                Path file = contents.file().toAbsolutePath().normalize();
                documents.putIfAbsent(file, new Imported(portable.apply(declaration.getPath()), contents));
                files.add(file);
            }
            scopes.put(spec, files.isEmpty() ? documents.keySet() : files);
        }
    }

    /** {@code results} are those of the jobs that ran. */
    public List<DocumentCoverage> collect(List<JobResult> results) {
        if (documents.isEmpty()) {
            return List.of();
        }
        var ran = new LinkedHashMap<Job, JobResult>();
        var byPosition = results.stream().collect(Collectors.toMap(JobResult::position, result -> result));
        SpecFiles.loadedWith(specs.getFirst(), Job.class)
                .forEach(job -> Optional.ofNullable(byPosition.get(SourceText.position(job)))
                        .ifPresent(result -> ran.put(job, result)));
        var covers = new LinkedHashMap<Target, Set<Cover>>();
        scopes.forEach((spec, files) -> coversOf(spec.eResource(), identifiers(files), ran)
                .forEach(cover -> files.forEach(file -> covers.computeIfAbsent(
                                new Target(file, Identifiers.key(cover.getKey())), _ -> new LinkedHashSet<>())
                        .add(cover.getValue()))));
        return documents.entrySet().stream()
                .map(document -> DocumentCoverage.of(
                        document.getValue().name(),
                        document.getValue().contents().entries().stream()
                                .map(entry -> DocumentCoverage.Item.of(
                                        entry.id(),
                                        entry.text(),
                                        List.copyOf(covers.getOrDefault(
                                                new Target(document.getKey(), Identifiers.key(entry.id())), Set.of()))))
                                .toList()))
                .toList();
    }

    private Identifiers identifiers(Set<Path> files) {
        return new Identifiers(documents.entrySet().stream()
                .filter(document -> files.contains(document.getKey()))
                .flatMap(document -> document.getValue().contents().entries().stream())
                .map(RequirementDocument.Entry::id)
                .toList());
    }

    /** Pairs of an identifier and what covers it, in a spec and its imports. */
    private static Stream<Map.Entry<String, Cover>> coversOf(
            Resource spec, Identifiers known, Map<Job, JobResult> ran) {
        Set<NamedRequirement> expected = ran.keySet().stream()
                .flatMap(CoverageCollector::expectations)
                .flatMap(expect -> ExpectLookup.requirement(expect).stream())
                .collect(Collectors.toSet());
        Stream<Map.Entry<String, Cover>> judged = SpecFiles.visibleIn(spec, Job.class)
                .flatMap(job -> Stream.ofNullable(ran.get(job))
                        .flatMap(result -> expectations(job).flatMap(expect -> coversOf(expect, known, result))));
        Stream<Map.Entry<String, Cover>> idle = SpecFiles.visibleIn(spec, NamedRequirement.class)
                .filter(requirement -> !expected.contains(requirement))
                .flatMap(requirement -> DocumentLookup.coveredBy(requirement, known)
                        .map(id -> Map.entry(id, new Cover(ExpectLookup.name(requirement), null, Verdict.UNTESTED))));
        return Stream.concat(judged, idle);
    }

    private static Stream<Expect> expectations(Job job) {
        return EcoreUtil2.getAllContentsOfType(job, Expect.class).stream();
    }

    private static Stream<Map.Entry<String, Cover>> coversOf(Expect expect, Identifiers known, JobResult job) {
        return Stream.concat(
                        ExpectLookup.requirement(expect).stream()
                                .flatMap(named -> DocumentLookup.coveredBy(named, known)),
                        Optional.ofNullable(expect.getLabel()).flatMap(known::startOf).stream())
                .map(id -> {
                    String name = ExpectLookup.name(expect).orElseThrow();
                    return Map.entry(id, new Cover(name, job.name(), verdict(name, job)));
                });
    }

    /** The worst over a job's cases. What ended in an error has not shown that an expectation holds. */
    private static Verdict verdict(String expectation, JobResult job) {
        Verdict worst = Verdict.worst(job.findings().details().asCases().stream()
                .map(CaseResult::expectations)
                .flatMap(List::stream)
                .filter(result -> result.name().equals(expectation))
                .map(ExpectationResult::verdict));
        if (worst != Verdict.FAILED && job.findings().verdict() == Verdict.ERROR) {
            return Verdict.ERROR;
        }
        return worst == Verdict.COMPLETED ? Verdict.UNTESTED : worst;
    }
}
