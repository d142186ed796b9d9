package org.tspec.semantics.common;

import java.util.Locale;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.jspecify.annotations.Nullable;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;

/** The kinds of mistake in a spec. Each gives its diagnostics their code, which stays the same when the wording changes. */
public enum Problem {
    ALGEBRAIC_LOOP,
    BAD_PATTERN,
    BROKEN_INVARIANT,
    CAUSALITY,
    CONNECTED,
    CYCLE,
    DOUBLE_DRIVER,
    DUPLICATE,
    EMPTY_RANGE,
    FMU_DESCRIPTION,
    LOOP_DELAY,
    LOST_STIMULUS,
    MISPLACED,
    MISSING_COLUMN,
    MISSING_FILE,
    MISSING_RANGE,
    MISSING_STATEMENT,
    NOT_DRIVEN,
    NO_EFFECT,
    NO_END,
    NO_ITEM,
    NO_MATCH,
    OFF_GRID,
    OTHER_GAME,
    OUT_OF_RANGE,
    PROGRAM,
    SHARED_VARIABLE,
    SHORT_TABLE,
    SSP,
    START_TIME,
    TABLE,
    TOO_LARGE,
    TYPE,
    UNCONNECTED,
    UNIT,
    UNKNOWN_COLUMN,
    UNKNOWN_FIELD,
    UNKNOWN_NAME,
    UNKNOWN_OPTION,
    UNKNOWN_VARIABLE,
    UNSEARCHABLE,
    UNUSED;

    /** As in "out-of-range". */
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public SpecException at(EObject place, String message, String hint) {
        return at(place, null, message, hint);
    }

    /** {@code feature} narrows the place; null means all of it. */
    public SpecException at(EObject place, @Nullable EStructuralFeature feature, String message, String hint) {
        return new SpecException(place, feature, code(), message, hint);
    }

    /** Marks the name of a declaration. */
    public SpecException atName(Named declaration, String message, String hint) {
        return at(declaration, ModelPackage.Literals.NAMED__NAME, message, hint);
    }
}
