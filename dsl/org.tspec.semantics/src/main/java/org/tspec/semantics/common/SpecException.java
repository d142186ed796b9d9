package org.tspec.semantics.common;

import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;

/** A mistake at one place of a spec. Thrown by whatever finds it, and reported by the validator. */
public final class SpecException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable EObject place;
    private final transient @Nullable EStructuralFeature feature;
    private final String code;
    private final String hint;

    /** {@code feature} narrows the place; null means all of it. */
    public SpecException(
            @Nullable EObject place, @Nullable EStructuralFeature feature, String code, String message, String hint) {
        super(message, null, false, false);
        this.place = place;
        this.feature = feature;
        this.code = code;
        this.hint = hint;
    }

    /** A step that reads a user's file. */
    public interface FileStep<T> {
        T run() throws InputException;
    }

    /** Runs a step, and throws its failure at a place. */
    public static <T> T reading(EObject place, @Nullable EStructuralFeature feature, FileStep<T> step) {
        try {
            return step.run();
        } catch (InputException failure) {
            Diagnostic cause = failure.diagnostic();
            throw new SpecException(place, feature, cause.code(), cause.message(), cause.hint());
        }
    }

    /** Stops a check that depends on something broken elsewhere, which is reported there. */
    public static SpecException elsewhere() {
        return new SpecException(null, null, "", "depends on another mistake", "");
    }

    /** Returns a cross-reference or a child, unless linking or parsing left it unusable. */
    public static <T extends EObject> T resolved(@Nullable T element) {
        if (element == null || element.eIsProxy()) {
            throw elsewhere();
        }
        return element;
    }

    /** Runs a computation whose mistakes another check reports. */
    public static <T> T quietly(Supplier<T> computation) {
        try {
            return computation.get();
        } catch (SpecException _) {
            throw elsewhere();
        }
    }

    /** Looks something up that a mistake in the spec may hide. */
    public static <T> Optional<T> unlessBroken(Supplier<T> lookup) {
        try {
            return Optional.of(lookup.get());
        } catch (SpecException _) {
            return Optional.empty();
        }
    }

    /** Null for {@link #elsewhere()}. */
    public @Nullable EObject place() {
        return place;
    }

    public @Nullable EStructuralFeature feature() {
        return feature;
    }

    public String code() {
        return code;
    }

    public String hint() {
        return hint;
    }

    /** The hint, for a report at another place. An editor makes an edit only of a hint that speaks of "this". */
    public String hintAtAnotherPlace() {
        return hint.replaceFirst("\\b(replace|add after|add before) this\\b", "$1 it")
                .replace("remove this statement", "remove that statement");
    }

    /** The same problem for a report at another place. {@code lead} starts its message, and says where it really is. */
    public SpecException movedTo(EObject other, String lead) {
        return new SpecException(other, null, code, lead + message(), hintAtAnotherPlace());
    }

    public String message() {
        return String.valueOf(getMessage());
    }
}
