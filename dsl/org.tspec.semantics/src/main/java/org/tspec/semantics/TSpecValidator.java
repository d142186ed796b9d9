package org.tspec.semantics;

import com.google.inject.Inject;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.validation.AbstractDeclarativeValidator;
import org.eclipse.xtext.validation.Check;
import org.tspec.model.Campaign;
import org.tspec.model.Declaration;
import org.tspec.model.Import;
import org.tspec.model.Job;
import org.tspec.model.ModelPackage;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Spec;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.campaign.CampaignChecks;
import org.tspec.semantics.check.FormulaChecks;
import org.tspec.semantics.check.SystemChecks;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.job.JobTranslators;
import org.tspec.syntax.SpecFiles;

/** Hands each declaration to the checks for its kind. A hint travels as the first of an issue's data. */
public class TSpecValidator extends AbstractDeclarativeValidator {
    private final SpecFiles files;

    private final ProblemReporter reporter = new ProblemReporter(
            this::reportError,
            problem -> warning(problem.message(), problem.place(), problem.feature(), problem.code(), problem.hint()));

    @Inject
    TSpecValidator(SpecFiles files) {
        this.files = files;
    }

    /** What is wrong in another file is reported when that is checked. */
    private void reportError(SpecException problem) {
        EObject place = problem.place();
        if (place != null && place.eResource().equals(getCurrentObject().eResource())) {
            error(problem.message(), place, problem.feature(), problem.code(), problem.hint());
        }
    }

    /** Xtext would swallow a NullPointerException, and so pass a spec that was never checked. */
    @Override
    protected void handleExceptionDuringValidation(Throwable failure) {
        throw new IllegalStateException("a check failed: " + failure, failure);
    }

    @Override
    protected List<EPackage> getEPackages() {
        return List.of(ModelPackage.eINSTANCE);
    }

    @Check
    public void check(Declaration declaration) {
        if (SpecFiles.hasSyntaxErrors(declaration.eResource())) {
            return;
        }
        switch (declaration) {
            case Import imported -> new DeclarationChecks(reporter, files).check(imported);

            case SystemDeclaration system -> new SystemChecks(reporter).check(system);
            case NamedRequirement requirement -> new FormulaChecks(reporter).check(requirement);
            case Job job -> JobTranslators.of(job).check(job, reporter);
            case Campaign campaign -> new CampaignChecks(reporter).check(campaign);
            default -> LanguageFeatures.all().forEach(feature -> feature.checkDeclaration(declaration, reporter));
        }
    }

    @Check
    public void checkNames(Spec spec) {
        if (!SpecFiles.hasSyntaxErrors(spec.eResource())) {
            new DeclarationChecks(reporter, files).check(spec);
        }
    }
}
