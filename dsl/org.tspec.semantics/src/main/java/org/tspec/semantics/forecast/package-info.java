/** Checks and translates a {@code metamorphic}. */
@NullMarked
package org.tspec.semantics.forecast;

import org.jspecify.annotations.NullMarked;
