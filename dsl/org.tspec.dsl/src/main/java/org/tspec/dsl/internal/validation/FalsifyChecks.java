package org.tspec.dsl.internal.validation;

import org.tspec.model.Falsify;

/** A falsification. */
record FalsifyChecks(Reporter reporter) {
    void check(Falsify falsify) {
        new TestChecks(reporter).checkRun(falsify);
        new BlockChecks(reporter).checkOptions(falsify);
    }
}
