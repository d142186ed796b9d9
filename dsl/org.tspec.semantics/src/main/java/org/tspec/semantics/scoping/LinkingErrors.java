package org.tspec.semantics.scoping;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.diagnostics.DiagnosticMessage;
import org.eclipse.xtext.diagnostics.Severity;
import org.eclipse.xtext.linking.impl.LinkingDiagnosticMessageProvider;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.text.Letters;
import org.tspec.model.Builtin;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.Output;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.syntax.SpecFiles;

/** Says which kind of thing a name should have been, and offers the nearest there is. */
public class LinkingErrors extends LinkingDiagnosticMessageProvider {
    private static final String CODE = "unknown-name";

    /** What other tools call the built-in functions. */
    private static final Map<String, String> SYNONYMS = Stream.of(
                    "rises: rise rising risingedge edge rose becomestrue",
                    "falls: fall falling fallingedge fell",
                    "changes: change changed haschanged",
                    "previous: prev pre last past",
                    "heldFor: duration elapsed timer held",
                    "integral: integrate integ cumtrapz trapz",
                    "rate: der derivative diff slope",
                    "mean: avg average",
                    "clamp: sat saturate saturation limit clip",
                    "lookup: interp interp1 interpolate table",
                    "log: ln",
                    "pow: power",
                    "sign: sgn",
                    "abs: fabs absolute")
            .map(line -> line.split(":? "))
            .flatMap(words -> Stream.of(words).skip(1).map(word -> Map.entry(word, words[0])))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    @Override
    public @Nullable DiagnosticMessage getUnresolvedProxyMessage(ILinkingDiagnosticContext context) {
        EObject user = context.getContext();
        SystemJob job = EcoreUtil2.getContainerOfType(user, SystemJob.class);
        if (job != null
                && !(user instanceof SystemJob)
                && SystemLookup.around(job).isEmpty()) {
            return null; // Its signals are unknown because its system is, and that is reported.
        }
        if (LanguageFeatures.all().stream().anyMatch(feature -> feature.lacksLocalNames(user))
                || !Options.wordsFor(user).isEmpty()) {
            return null;
        }
        String name = context.getLinkText();
        String kind = user instanceof Reference reference
                ? (reference.isCall() ? "function" : "name")
                : LanguageFeatures.noun(context.getReference().getEReferenceType());
        // A job's own references are being resolved right now, and asking for its system would go round in circles.
        Optional<SystemDeclaration> system = user instanceof SystemJob ? Optional.empty() : SystemLookup.around(user);
        if (kind.equals("fmu") && system.filter(FmuLookup::anyUnreadable).isPresent()) {
            return null; // It may be in the archive, whose trouble is reported.
        }
        if (kind.startsWith("input")
                && system.isPresent()
                && Body.all(system.get(), Output.class).anyMatch(output -> name.equals(output.getName()))) {
            return error("'" + name + "' is an output, but an input is needed here", "name one of the system's inputs");
        }
        if (kind.equals("name")
                && system.isPresent()
                && SystemLookup.instances(system.get()).anyMatch(instance -> name.equals(instance.getName()))) {
            return error(
                    "'" + name + "' is an fmu, whose variables an expression cannot read",
                    "declare the variable as an output of the system, and use that name");
        }
        if (kind.equals("name")
                && EcoreUtil2.getContainerOfType(user, FunctionDeclaration.class) != null
                && SpecFiles.loadedWith(user, SystemDeclaration.class)
                        .anyMatch(any -> SystemLookup.port(any, name).isPresent())) {
            return error(
                    "a function cannot read the signal '" + name + "'",
                    "make it a parameter, or declare a 'signal' in the system");
        }
        List<String> candidates = Streams.stream(new SpecScopeProvider()
                        .getScope(user, context.getReference())
                        .getAllElements())
                .filter(candidate -> !(candidate.getEObjectOrProxy() instanceof Builtin builtin)
                        || LanguageFeatures.all().stream()
                                .noneMatch(feature -> feature.excludes(user, LanguageFeatures.builtin(builtin))))
                .map(candidate -> candidate.getName().toString())
                .toList();
        return error(
                "unknown " + kind + " '" + name + "'",
                kind.equals("function")
                        ? hintForFunction(name, candidates)
                        : Hints.forUnknown(name, candidates, "declare it, or import the file that does"));
    }

    /** The names of functions are short, so only a small slip shows which one was meant. */
    private static String hintForFunction(String name, List<String> candidates) {
        String typed = Letters.lower(name);
        return Optional.ofNullable(SYNONYMS.get(typed))
                .or(() -> Hints.nearest(name, candidates).filter(nearest -> isSlip(typed, Letters.lower(nearest))))
                .map(meant -> "did you mean '" + meant + "'?")
                .orElseGet(() -> "declare it, as in: function " + SpecPrinter.name(name) + "(x) = ...");
    }

    private static boolean isSlip(String typed, String known) {
        int tolerated =
                Math.max(typed.length() == known.length() ? 1 : 0, Math.min(typed.length(), known.length()) / 4);
        return !typed.matches("a?(sin|cos|tan|cot)h?|log\\d+")
                && new DamerauLevenshteinDistance().apply(typed, known) <= tolerated;
    }

    private static DiagnosticMessage error(String message, String hint) {
        return new DiagnosticMessage(message, Severity.ERROR, CODE, hint);
    }
}
