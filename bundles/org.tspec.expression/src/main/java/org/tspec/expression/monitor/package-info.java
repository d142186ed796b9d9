/** Judges formulas of signal temporal logic on traces, and explains their verdicts. */
@NullMarked
package org.tspec.expression.monitor;

import org.jspecify.annotations.NullMarked;
