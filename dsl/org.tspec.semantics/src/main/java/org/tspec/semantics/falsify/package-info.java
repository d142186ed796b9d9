/** Checks and translates a {@code falsify}. */
@NullMarked
package org.tspec.semantics.falsify;

import org.jspecify.annotations.NullMarked;
