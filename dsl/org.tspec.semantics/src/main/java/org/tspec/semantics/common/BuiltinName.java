package org.tspec.semantics.common;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.tspec.model.Builtin;
import org.tspec.model.Reference;

/** A name or a function that the language provides. The {@link LanguageFeature} that declares it also lowers its uses. */
public interface BuiltinName {
    /** How it is written, as in {@code ramp(t1, t2)}. A parameter whose name starts with t is a time. */
    String signature();

    /** What an editor says of it. */
    String help();

    /** Whether it is known only where {@link LanguageFeature#localNames} has it. Elsewhere its word is free. */
    default boolean isLocal() {
        return false;
    }

    default String word() {
        return isFunction() ? signature().substring(0, signature().indexOf('(')) : signature();
    }

    default boolean isFunction() {
        return signature().endsWith(")");
    }

    /** The names of a function's parameters. The last is "..." if there may be more. */
    default List<String> parameters() {
        return List.of(signature()
                .substring(word().length() + 1, signature().length() - 1)
                .split(", "));
    }

    default boolean isUsedBy(EObject part) {
        return part instanceof Reference use
                && use.getTarget() instanceof Builtin target
                && word().equals(target.getName());
    }

    /** One that is known everywhere. */
    record Global(String signature, String help) implements BuiltinName {}
}
