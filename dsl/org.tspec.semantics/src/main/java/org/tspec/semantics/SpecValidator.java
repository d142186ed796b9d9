package org.tspec.semantics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.diagnostics.AbstractDiagnostic;
import org.eclipse.xtext.util.CancelIndicator;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.model.Campaign;
import org.tspec.model.Declaration;
import org.tspec.model.Job;
import org.tspec.model.ModelPackage;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Spec;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.check.FormulaChecks;
import org.tspec.semantics.check.SystemChecks;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.document.DocumentChecks;
import org.tspec.semantics.job.CampaignLookup;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.log.LogChecks;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.option.JobTags;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;
import org.tspec.syntax.SyntaxRecovery;

/** Hands each declaration of a file to the checks for its kind, and gathers what they and the parser find. */
final class SpecValidator {
    private final Resource file;
    private final List<Diagnostic> found = new ArrayList<>();
    private final ProblemReporter reporter = new ProblemReporter(
            problem -> add(Diagnostic.Severity.ERROR, problem), problem -> add(Diagnostic.Severity.WARNING, problem));

    private SpecValidator(Resource file) {
        this.file = file;
    }

    /** See {@code Language.validate}. */
    static List<Diagnostic> validate(Resource file) {
        List<Resource> files = SpecFiles.of(file).withImports(file);
        var validator = new SpecValidator(file);
        if (files.stream().allMatch(each -> SyntaxRecovery.of(each).hasModel())) {
            EcoreUtil2.resolveLazyCrossReferences(file, CancelIndicator.NullImpl);
            file.getErrors().forEach(error -> validator.add((AbstractDiagnostic) error));
            SpecFiles.specOf(file).ifPresent(validator::check);
        }
        if (files.stream().anyMatch(SpecFiles::hasSyntaxErrors)) {
            var followUps = new FollowUpErrors(file, files);
            // A warning is mostly about what is not there.
            validator.found.removeIf(found -> !found.isError() || followUps.mayBeOne(found));
        }
        validator.found.addAll(SyntaxRecovery.of(file).errors());
        return validator.found.stream()
                .sorted(Comparator.comparing(
                        Diagnostic::position,
                        Comparator.comparingInt(SourcePosition::line).thenComparingInt(SourcePosition::column)))
                .distinct()
                .toList();
    }

    private void check(Spec spec) {
        new DeclarationChecks(reporter).check(spec);
        new FormulaChecks(reporter).checkDefinitions(spec);
        new DocumentChecks(reporter).check(spec);
        for (Declaration declaration : spec.getDeclarations()) {
            var logs = new LogChecks(reporter);
            if (!logs.requireModels(declaration)) {
                continue;
            }
            switch (declaration) {
                case SystemDeclaration system when LogLookup.isLog(system) -> logs.check(system);
                case SystemDeclaration system -> new SystemChecks(reporter).check(system);
                case NamedRequirement requirement -> new FormulaChecks(reporter).check(requirement);
                case Job job -> {
                    JobTranslator.of(job).check(job, reporter);
                    reporter.attempt(() -> JobTags.of(job));
                }
                case Campaign campaign -> CampaignLookup.check(campaign, reporter);
                default -> LanguageFeatures.all().forEach(feature -> feature.checkDeclaration(declaration, reporter));
            }
        }
    }

    /** An error of the linker has its hint as the first of its data. */
    private void add(AbstractDiagnostic error) {
        String[] data = error.getData();
        found.add(new Diagnostic(
                Diagnostic.Severity.ERROR,
                Objects.requireNonNullElse(error.getCode(), "invalid"),
                SourceText.position(file, error.getOffset(), error.getLength()),
                error.getMessage(),
                data == null || data.length == 0 ? "" : data[0]));
    }

    /** A statement may be right in its own system and wrong in one that inherits it, which is then marked. */
    private void addInherited(Diagnostic.Severity severity, SpecException problem, EObject place) {
        SystemDeclaration system = EcoreUtil2.getContainerOfType(place, SystemDeclaration.class);
        var ofParent = new ArrayList<SpecException>();
        new SystemChecks(new ProblemReporter(ofParent::add, ofParent::add)).check(system.getParent());
        if (ofParent.stream()
                .noneMatch(known -> known.code().equals(problem.code())
                        && known.place() != null
                        && SourceText.original(known.place()).equals(SourceText.original(place)))) {
            String statement = SourceText.text(EcoreUtil2.getContainerOfType(place, Statement.class));
            add(
                    severity,
                    new SpecException(
                            system,
                            ModelPackage.Literals.SYSTEM_DECLARATION__PARENT,
                            problem.code(),
                            "in the inherited '" + statement + "', " + problem.message(),
                            problem.hintAtAnotherPlace()));
        }
    }

    /** What is wrong in another file is reported when that is checked. */
    private void add(Diagnostic.Severity severity, SpecException problem) {
        EObject place = problem.place();
        if (place != null && !place.equals(SourceText.original(place))) {
            addInherited(severity, problem, place);
        } else if (place != null && file.equals(place.eResource())) {
            found.add(new Diagnostic(
                    severity,
                    problem.code(),
                    SourceText.position(place, problem.feature()),
                    problem.message(),
                    problem.hint()));
        }
    }
}
