package org.tspec.semantics.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.trace.Numbers;
import org.tspec.io.table.Table;
import org.tspec.model.Constant;
import org.tspec.model.Expect;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.Job;
import org.tspec.model.Member;
import org.tspec.model.Reference;
import org.tspec.model.Statement;
import org.tspec.model.Sweep;
import org.tspec.model.SweepFrom;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Timestep;
import org.tspec.model.With;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.option.Options;
import org.tspec.syntax.SourceText;

/**
 * Writes down how hard a valid job tests. What is under test is left out: a system's FMUs, connections and
 * parameters, and what {@link JobTranslator#isUnderTest} says. So are sweeps, whose values are in the
 * names of the cases.
 */
public final class DefinitionExtractor {
    private static final int HASH_DIGITS = 12;

    private final Job job;
    private final Set<Constant> swept;

    private DefinitionExtractor(Job job) {
        this.job = job;
        swept = Body.all(job, Sweep.class)
                .map(Sweep::getConstant)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    public static JobDefinition of(Job job) {
        return new DefinitionExtractor(job).definition();
    }

    private JobDefinition definition() {
        var expectations = new TreeMap<String, String>();
        for (Expect expect : Body.all(job, Expect.class).toList()) {
            EObject formula = ExpectLookup.condition(expect);
            expectations.merge(
                    ExpectLookup.name(expect).orElseGet(() -> SourceText.text(formula)),
                    spelling(formula),
                    (one, other) -> Stream.of(one, other).sorted().collect(Collectors.joining("; ")));
        }
        return new JobDefinition(conditions().map(this::spelling).sorted().toList(), expectations);
    }

    private Stream<? extends EObject> conditions() {
        Stream<Statement> statements = job.getStatements().stream()
                .filter(statement -> !(statement instanceof Expect
                        || statement instanceof Sweep
                        || statement instanceof SweepFrom
                        || statement instanceof With));
        return Stream.concat(
                Stream.concat(
                                statements,
                                Body.options(job)
                                        .filter(option -> !Options.TAGS.key().equals(option.getKey())))
                        .filter(part -> !JobTranslator.of(job).isUnderTest(part)),
                job.eCrossReferences().stream().flatMap(this::conditionsIn));
    }

    /** The parts of a declaration that the job names in its first line. */
    private Stream<? extends EObject> conditionsIn(EObject declaration) {
        boolean usesRanges = JobTranslator.of(job).findsTests();
        return switch (declaration) {
            case SystemDeclaration system ->
                Body.all(system, Statement.class)
                        .filter(statement -> statement instanceof Fault
                                || statement instanceof Timestep
                                || (usesRanges && statement instanceof Input input && input.getRange() != null));
            case Job other -> other.eCrossReferences().stream().flatMap(this::conditionsIn);
            default -> Stream.of(declaration);
        };
    }

    /** Without its paths, which differ between a spec and its export. */
    private String spelling(EObject part) {
        String text = Stream.concat(Stream.of(part), Definitions.usedBy(part).stream())
                .map(SourceText::text)
                .collect(Collectors.joining(", where "));
        for (EObject holder : Definitions.allIn(part, EObject.class)) {
            Optional<String> path = Definitions.pathIn(holder);
            text = path.isEmpty() ? text : text.replace('"' + path.get() + '"', "a table");
        }
        String read = read(part);
        return read.isEmpty() ? text : text + " (" + read + ")";
    }

    /** As in "limit = 5, table 0a1b2c3d4e5f". */
    private String read(EObject part) {
        return Definitions.allIn(part, EObject.class).stream()
                .flatMap(element -> element instanceof Reference use
                        ? values(use)
                        : Definitions.pathIn(element).stream().flatMap(path -> table(element, path)))
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private Stream<String> values(Reference use) {
        // The word that an option takes is a constant in no file.
        if (!(use.getTarget() instanceof Constant constant)
                || constant.eResource() == null
                || swept.contains(constant)) {
            return Stream.empty();
        }
        return ConstantRules.values(constant).entrySet().stream()
                .filter(field -> field.getKey().equals(ConstantRules.WHOLE)
                        || !(use.eContainer() instanceof Member member)
                        || member.getKey().equals(field.getKey()))
                .map(field ->
                        constant.getName() + (field.getKey().equals(ConstantRules.WHOLE) ? "" : "." + field.getKey())
                                + " = " + field.getValue().spelling(Numbers::exact)
                                + (field.getValue().type() == ValueType.TIME ? " s" : ""));
    }

    private static Stream<String> table(EObject element, String path) {
        try {
            Path file = Table.storedIn(SourceText.resolve(element, path));
            return Files.isRegularFile(file)
                    ? Stream.of("table " + FileCache.sha256(element, file).substring(0, HASH_DIGITS))
                    : Stream.empty();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InputException failure) {
            throw new IllegalStateException("a valid job has usable paths", failure);
        }
    }
}
