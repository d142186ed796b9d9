package org.tspec.semantics.common;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.model.Builtin;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Drive;
import org.tspec.model.Expect;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Option;
import org.tspec.model.Range;
import org.tspec.syntax.Keywords;

/** The installed {@link LanguageFeature}s, and what they say together. */
public final class LanguageFeatures {
    private static final List<LanguageFeature> ALL =
            ServiceLoader.load(LanguageFeature.class, LanguageFeature.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private static final List<BuiltinName> BUILTINS = ALL.stream()
            .<BuiltinName>flatMap(feature -> feature.builtins().stream())
            .toList();
    private static final Map<String, BuiltinName> BY_WORD =
            BUILTINS.stream().collect(Collectors.toMap(BuiltinName::word, builtin -> builtin));

    private LanguageFeatures() {}

    public static List<LanguageFeature> all() {
        return ALL;
    }

    /** The first answer to a question. */
    public static <T> Optional<T> first(Function<LanguageFeature, Optional<T>> question) {
        for (LanguageFeature feature : ALL) {
            Optional<T> answer = question.apply(feature);
            if (answer.isPresent()) {
                return answer;
            }
        }
        return Optional.empty();
    }

    public static List<BuiltinName> builtins() {
        return BUILTINS;
    }

    public static BuiltinName builtin(Builtin element) {
        return Objects.requireNonNull(BY_WORD.get(element.getName()));
    }

    /** The context of an expression that is, or stands in, a part of a spec. */
    public static ExpressionContext contextOf(@Nullable EObject part) {
        if (part == null) {
            return ExpressionContext.CONSTANT;
        }
        return first(feature -> feature.contextIn(part)).orElseGet(() -> switch (part) {
            case Range _, Option _ -> ExpressionContext.CONSTANT;
            case Drive _ -> ExpressionContext.DRIVE;
            case DerivedSignal _ -> ExpressionContext.SIGNAL;
            case Expect _, NamedRequirement _, FunctionDeclaration _ -> ExpressionContext.TEST_EXPECTATION;
            default -> contextOf(part.eContainer());
        });
    }

    /** What messages call the elements of a class. */
    public static String noun(EClass kind) {
        return first(feature -> feature.noun(kind))
                .or(() -> Keywords.declaring(kind))
                .orElseGet(() -> kind.getName().toLowerCase(Locale.ROOT));
    }
}
