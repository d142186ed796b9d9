package org.tspec.semantics.common;

import java.util.List;
import org.eclipse.emf.ecore.EObject;

/**
 * Where an expression stands, which decides the names that it may use. A feature with names of its own defines the
 * contexts that have them.
 *
 * @param reason the hint for a name that cannot be used there
 */
public record ExpressionContext(Reach reach, String reason) {
    public static final ExpressionContext CONSTANT =
            new ExpressionContext(Reach.CONSTANTS, "this value must be known before the run");
    public static final ExpressionContext DRIVE =
            new ExpressionContext(Reach.TIME, "a drive is a function of time and constants");
    public static final ExpressionContext TEST_EXPECTATION =
            new ExpressionContext(Reach.SIGNALS, "a test judges its inputs and outputs");

    public static final ExpressionContext SIGNAL =
            new ExpressionContext(Reach.PAST, "a signal can look back, but not ahead; write this in a requirement");
    public static final ExpressionContext WAIT =
            new ExpressionContext(Reach.PAST, "a wait can look back, but not ahead; write this in an 'expect'");

    /** The general names that an expression may use. Each has those before it. */
    public enum Reach {
        CONSTANTS,
        /** The time, and the functions of it. */
        TIME,
        /** The signals of a system, up to the present sample. */
        PAST,
        /** The whole run: all temporal operators, and the figures. */
        SIGNALS
    }

    public boolean readsSignals() {
        return reach.compareTo(Reach.PAST) >= 0;
    }

    public boolean looksAhead() {
        return reach == Reach.SIGNALS;
    }

    public void requireWholeRun(EObject use, String name) {
        require(looksAhead(), use, name);
    }

    public void requireSignals(EObject use, String name) {
        require(readsSignals(), use, name);
    }

    public void requireTime(EObject use, String name) {
        require(reach != Reach.CONSTANTS, use, name);
    }

    /** Refuses a name unless this is one of the contexts that have it. */
    public void require(EObject use, String name, ExpressionContext... allowed) {
        require(List.of(allowed).contains(this), use, name);
    }

    private void require(boolean allowed, EObject use, String name) {
        if (!allowed) {
            throw Problem.MISPLACED.at(use, "'" + name + "' cannot be used here", reason);
        }
    }
}
