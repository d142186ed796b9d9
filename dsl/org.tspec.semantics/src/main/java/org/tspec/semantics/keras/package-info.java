/** Checks and translates the {@code localize} of a network. */
@NullMarked
package org.tspec.semantics.keras;

import org.jspecify.annotations.NullMarked;
