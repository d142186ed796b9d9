package org.tspec.semantics;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.InputException;
import org.tspec.model.Campaign;
import org.tspec.model.Constant;
import org.tspec.model.GameDeclaration;
import org.tspec.model.Import;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.RecordLiteral;
import org.tspec.model.RelationGrammar;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.model.Spec;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Value;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Builtins;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Imports, and names that must be unique. */
record DeclarationChecks(ProblemReporter reporter, SpecFiles files) {
    void check(Import declaration) {
        reporter.attempt(() -> {
            try {
                files.load(declaration);
            } catch (InputException failure) {
                throw new SpecException(declaration, ModelPackage.Literals.IMPORT__PATH, failure);
            }
        });
    }

    void check(Spec spec) {
        var seen = new HashMap<String, Named>();
        for (Import declaration :
                SpecFiles.declarations(spec.eResource(), Import.class).toList()) {
            files.withImports(declaration).stream()
                    .filter(resource -> !resource.equals(spec.eResource()))
                    .flatMap(resource -> SpecFiles.declarations(resource, Named.class))
                    .forEach(imported -> reporter.attempt(() -> requireNew(imported, seen, declaration)));
        }
        SpecFiles.declarations(spec.eResource(), Named.class)
                .forEach(own -> reporter.attempt(() -> requireNew(own, seen, own)));
        for (RecordLiteral record : EcoreUtil2.eAllOfType(spec, RecordLiteral.class)) {
            reporter.requireUnique(
                    record.getFields().stream(), field -> "the field '" + field.getKey() + "'", "remove one");
        }
        for (Value value : EcoreUtil2.eAllOfType(spec, Value.class)) {
            reporter.attempt(() -> requireNotTime(value));
        }
    }

    private static void requireNew(Named declared, Map<String, Named> seen, EObject blamed) {
        String kind = switch (declared) {
            case Constant _ -> "constant";
            case NamedRequirement _ -> "requirement";
            case SystemDeclaration _ -> "system";
            case RelationGrammar _ -> "grammar";
            case GameDeclaration _ -> "game";
            case ScenarioDeclaration _ -> "scenario";
            default -> "job"; // Or a campaign: --only takes the names of both.
        };
        Named earlier = seen.putIfAbsent(kind + " " + declared.getName(), declared);
        // Two of a name in one imported file are reported in that file.
        boolean ownBusiness = blamed instanceof Named
                || (earlier != null && !earlier.eResource().equals(declared.eResource()));
        if (earlier != null && !earlier.equals(declared) && ownBusiness) {
            throw new SpecException(
                    blamed,
                    blamed instanceof Named ? ModelPackage.Literals.NAMED__NAME : null,
                    "duplicate",
                    "there is already a " + (earlier instanceof Campaign ? "campaign" : kind) + " '"
                            + declared.getName() + "', at " + SourceText.position(earlier),
                    "rename one of them");
        }
    }

    private static void requireNotTime(Value value) {
        if (Builtins.TIME.word().equals(value.getName())) {
            throw new SpecException(
                    value,
                    ModelPackage.Literals.NAMED__NAME,
                    "duplicate",
                    "'time' is the time of the simulation",
                    "choose another name");
        }
    }
}
