package org.tspec.semantics.expression;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.xtext.resource.XtextResource;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.model.Constant;
import org.tspec.model.Declaration;
import org.tspec.model.Expression;
import org.tspec.model.ModelFactory;
import org.tspec.model.Reference;
import org.tspec.model.TextLiteral;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Replaces the values of constants by those from the command line, before anything is validated. */
public final class ConstantSetter {
    private static final String CODE = "bad-override";

    private ConstantSetter() {}

    /** The constants that a run of this file alone can set. */
    public static List<String> namesFor(Resource spec) {
        return SpecFiles.of(spec).withImports(spec).stream()
                .flatMap(ConstantRules::in)
                .map(Constant::getName)
                .toList();
    }

    /** Applies each value to every constant of its name, and returns what is wrong with them. */
    public static List<Diagnostic> apply(Map<String, String> values, List<Resource> resources) {
        List<Constant> constants = resources.stream().flatMap(ConstantRules::in).toList();
        List<String> names = constants.stream().map(Constant::getName).toList();
        var diagnostics = new ArrayList<Diagnostic>();
        var replacements = new LinkedHashMap<Constant, Expression>();
        values.forEach((name, text) -> {
            try {
                if (!names.contains(name)) {
                    throw new InputException(
                            CODE,
                            "--set " + name + ": there is no such constant",
                            Hints.forUnknown(name, names, "declare it with const in the spec"));
                }
                for (Constant constant : constants) {
                    if (constant.getName().equals(name)) {
                        replacements.put(constant, parse(constant, text));
                    }
                }
            } catch (InputException failure) {
                diagnostics.add(failure.diagnostic());
            } catch (SpecException _) {
                // The declared value is wrong too, and the validator reports that.
            }
        });
        replacements.forEach(Constant::setValue);
        resources.forEach(resource -> ((XtextResource) resource).getCache().clear(resource));
        return diagnostics;
    }

    private static Expression parse(Constant constant, String text) throws InputException {
        Map<String, TypedValue> declared = ConstantRules.values(constant);
        if (declared.values().stream().allMatch(value -> value.type() == ValueType.TEXT)
                && ConstantRules.fields(constant).isEmpty()) {
            // The shell has usually taken the quotes off.
            TextLiteral literal = ModelFactory.eINSTANCE.createTextLiteral();
            literal.setText(text.replaceFirst("^\"(.*)\"$", "$1"));
            return literal;
        }
        if (declared.values().stream().allMatch(value -> value.type() == ValueType.ITEM)
                && ConstantRules.fields(constant).isEmpty()
                && constant.getValue() instanceof Reference) {
            Reference item = ModelFactory.eINSTANCE.createReference();
            item.setTarget(ModelFactory.eINSTANCE.createEnumerationItem());
            item.getTarget().setName(text.strip());
            return item;
        }
        var wrong = new InputException(
                CODE,
                "--set " + constant.getName() + "=" + text + ": this is not the kind of value that the constant has",
                "write it like the declared value, which is " + SourceText.text(constant.getValue()));
        try {
            ResourceSet resources = constant.eResource().getResourceSet();
            URI uri =
                    URI.createURI("tspec:/override-" + resources.getResources().size() + ".tspec");
            Resource parsed = SpecFiles.of(constant.eResource()).parse(uri, "const `--set` = " + text, resources);
            List<Declaration> declarations =
                    SpecFiles.declarations(parsed, Declaration.class).toList();
            if (SpecFiles.hasSyntaxErrors(parsed) || declarations.size() != 1) {
                throw wrong;
            }
            var replacement = (Constant) declarations.getFirst();
            if (!isAlike(declared, ConstantRules.values(replacement))) {
                throw wrong;
            }
            return replacement.getValue();
        } catch (SpecException | IOException _) {
            throw wrong;
        }
    }

    public static boolean isAlike(Map<String, TypedValue> declared, Map<String, TypedValue> given) {
        return declared.keySet().equals(given.keySet())
                && declared.entrySet().stream().allMatch(entry -> {
                    TypedValue value = Objects.requireNonNull(given.get(entry.getKey()));
                    ValueType wanted = entry.getValue().type();
                    boolean lenient = wanted == ValueType.TIMED
                            || value.type() == ValueType.TIMED
                            || value.isZero()
                            || entry.getValue().isZero();
                    return wanted == value.type()
                            || (wanted.isNumeric() && value.type().isNumeric() && lenient);
                });
    }
}
