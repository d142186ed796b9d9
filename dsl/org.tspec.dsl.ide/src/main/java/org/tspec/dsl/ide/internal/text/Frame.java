package org.tspec.dsl.ide.internal.text;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.RuleCall;
import org.jspecify.annotations.Nullable;

/** The rule calls that are open at some point of a text. Equal chains are the same object. */
final class Frame {
    private final @Nullable RuleCall call;
    private final @Nullable Frame caller;
    private final int depth;
    private final int nesting;
    private final Map<RuleCall, Frame> callees = new HashMap<>(2);

    /** The frame of the grammar's first rule. */
    Frame() {
        this(null, null, 0);
    }

    private Frame(@Nullable RuleCall call, @Nullable Frame caller, int depth) {
        this.call = call;
        this.caller = caller;
        this.depth = depth;
        Assignment list = call == null ? null : GrammarUtil.containingAssignment(call);
        this.nesting = (caller == null ? 0 : caller.nesting) + (list != null && Rules.isItemList(list) ? 1 : 0);
    }

    Frame enter(RuleCall next) {
        return callees.computeIfAbsent(next, _ -> new Frame(next, this, depth + 1));
    }

    /** How many items are open. */
    int nesting() {
        return nesting;
    }

    int depth() {
        return depth;
    }

    /** The innermost call; the first rule has none. */
    RuleCall call() {
        return Objects.requireNonNull(call);
    }

    Frame caller() {
        return Objects.requireNonNull(caller);
    }
}
