/** Lowers temporal formulas, and finds those that say less than they seem to. */
@NullMarked
package org.tspec.semantics.formula;

import org.jspecify.annotations.NullMarked;
