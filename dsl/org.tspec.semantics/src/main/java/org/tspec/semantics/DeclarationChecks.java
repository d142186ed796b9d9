package org.tspec.semantics;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.model.Campaign;
import org.tspec.model.Import;
import org.tspec.model.Job;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.RecordLiteral;
import org.tspec.model.Spec;
import org.tspec.model.Value;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Builtins;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Imports, and names that must be unique. */
record DeclarationChecks(ProblemReporter reporter) {

    void check(Spec spec) {
        var seen = new HashMap<String, Named>();
        for (Import declaration : SpecFiles.declarations(spec.eResource(), Import.class)
                .filter(one -> !SpecFiles.namesDocument(one))
                .toList()) {
            SpecFiles files = SpecFiles.of(spec.eResource());
            reporter.attempt(() -> SpecException.reading(
                    declaration, ModelPackage.Literals.IMPORT__PATH, () -> files.load(declaration)));
            reporter.each(
                    files.withImports(declaration).stream()
                            .filter(resource -> !resource.equals(spec.eResource()))
                            .flatMap(resource -> SpecFiles.declarations(resource, Named.class)),
                    imported -> requireNew(imported, seen, declaration));
        }
        reporter.each(SpecFiles.declarations(spec.eResource(), Named.class), own -> requireNew(own, seen, own));
        for (RecordLiteral record : EcoreUtil2.eAllOfType(spec, RecordLiteral.class)) {
            reporter.requireUnique(
                    record.getFields().stream(), field -> "the field '" + field.getKey() + "'", "remove one");
        }
        for (Value value : EcoreUtil2.eAllOfType(spec, Value.class)) {
            if (Builtins.TIME.word().equals(value.getName())) {
                reporter.error(
                        Problem.DUPLICATE.atName(value, "'time' is the time of the simulation", "choose another name"));
            }
        }
    }

    private static void requireNew(Named declared, Map<String, Named> seen, EObject place) {
        // --only takes the names of jobs and of campaigns alike.
        String kind = declared instanceof Job || declared instanceof Campaign
                ? "job"
                : LanguageFeatures.noun(declared.eClass());
        Named earlier = seen.putIfAbsent(kind + " " + declared.getName(), declared);
        // Two of a name in one imported file are reported in that file.
        boolean reportedHere = place instanceof Named
                || (earlier != null && !earlier.eResource().equals(declared.eResource()));
        if (earlier != null && !earlier.equals(declared) && reportedHere) {
            throw Problem.DUPLICATE.at(
                    place,
                    place instanceof Named ? ModelPackage.Literals.NAMED__NAME : null,
                    "there is already a " + (earlier instanceof Campaign ? "campaign" : kind) + " '"
                            + declared.getName() + "', at " + SourceText.position(earlier),
                    "rename one of them");
        }
    }
}
