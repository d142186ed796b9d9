/** Checks and translates the {@code localize} of a system. */
@NullMarked
package org.tspec.semantics.localize;

import org.jspecify.annotations.NullMarked;
