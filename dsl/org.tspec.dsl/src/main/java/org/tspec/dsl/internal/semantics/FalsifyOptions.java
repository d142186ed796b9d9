package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;

/** The options of a {@code falsify}. */
public final class FalsifyOptions {
    public static final Options BUDGET = new Options(
            "budget", Kind.whole(1, 1_000_000), Default.of(300, "300"), "The most simulations that are run.");

    static final List<Options> ALL = List.of(BUDGET);

    private FalsifyOptions() {}
}
