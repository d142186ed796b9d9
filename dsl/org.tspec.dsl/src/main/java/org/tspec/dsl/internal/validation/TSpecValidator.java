package org.tspec.dsl.internal.validation;

import com.google.inject.Inject;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.xtext.validation.AbstractDeclarativeValidator;
import org.eclipse.xtext.validation.Check;
import org.tspec.dsl.internal.semantics.Constants;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.dsl.internal.syntax.SpecFiles;
import org.tspec.model.Campaign;
import org.tspec.model.Constant;
import org.tspec.model.Declaration;
import org.tspec.model.Falsify;
import org.tspec.model.GameDeclaration;
import org.tspec.model.Import;
import org.tspec.model.LocalizeNetwork;
import org.tspec.model.LocalizeSystem;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.Metamorphic;
import org.tspec.model.ModelPackage;
import org.tspec.model.NamedRequirement;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.RelationGrammar;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.model.Search;
import org.tspec.model.Spec;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Test;

/** Hands each declaration to the checks for its kind. A hint travels as the first of an issue's data. */
public class TSpecValidator extends AbstractDeclarativeValidator {
    private final SpecFiles files;

    private final Reporter reporter = new Reporter() {
        @Override
        public void attempt(Runnable check) {
            try {
                check.run();
            } catch (Problem problem) {
                EObject place = problem.place();
                if (place != null && place.eResource().equals(getCurrentObject().eResource())) {
                    error(problem.message(), place, problem.feature(), problem.code(), problem.hint());
                }
            }
        }

        @Override
        public void warn(Problem problem) {
            warning(problem.message(), problem.place(), problem.feature(), problem.code(), problem.hint());
        }
    };

    @Inject
    TSpecValidator(SpecFiles files) {
        this.files = files;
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
            case Constant constant -> reporter.attempt(() -> Constants.check(constant));
            case SystemDeclaration system -> new SystemChecks(reporter).check(system);
            case NamedRequirement requirement -> new FormulaChecks(reporter).check(requirement);
            case Test test -> new TestChecks(reporter).check(test);
            case Falsify falsify -> new FalsifyChecks(reporter).check(falsify);
            case RelationGrammar grammar -> new SearchChecks(reporter).check(grammar);
            case Search search -> new SearchChecks(reporter).check(search);
            case GameDeclaration game -> new GameChecks(reporter).check(game);
            case ScenarioDeclaration scenario -> new GameChecks(reporter).check(scenario);
            case MergeDeclaration merge -> new MergeChecks(reporter).check(merge);
            case PlayDeclaration play -> new MergeChecks(reporter).check(play);
            case Metamorphic job -> new MetamorphicChecks(reporter).check(job);
            case LocalizeSystem localize -> new LocalizeChecks(reporter).check(localize);
            case LocalizeNetwork localize -> new NetworkChecks(reporter).check(localize);
            case Campaign campaign -> new CampaignChecks(reporter).check(campaign);
            default -> {}
        }
    }

    @Check
    public void checkNames(Spec spec) {
        if (!SpecFiles.hasSyntaxErrors(spec.eResource())) {
            new DeclarationChecks(reporter, files).check(spec);
        }
    }
}
