package org.tspec.syntax.roles;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.RuleCall;
import org.jspecify.annotations.Nullable;
import org.tspec.syntax.Keywords;

/** The rule calls that are open at some point of a text. Equal chains are the same object. */
public final class RuleStack {
    private final @Nullable RuleCall call;
    private final @Nullable RuleStack caller;
    private final int depth;
    private final int nesting;
    private final Map<RuleCall, RuleStack> callees = new HashMap<>(2);

    /** The frame of the grammar's first rule. */
    RuleStack() {
        this(null, null, 0);
    }

    private RuleStack(@Nullable RuleCall call, @Nullable RuleStack caller, int depth) {
        this.call = call;
        this.caller = caller;
        this.depth = depth;
        Assignment list = call == null ? null : GrammarUtil.containingAssignment(call);
        this.nesting = (caller == null ? 0 : caller.nesting) + (list != null && Keywords.isItemList(list) ? 1 : 0);
    }

    RuleStack enter(RuleCall next) {
        return callees.computeIfAbsent(next, _ -> new RuleStack(next, this, depth + 1));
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

    RuleStack caller() {
        return Objects.requireNonNull(caller);
    }
}
