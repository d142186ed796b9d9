/** Checks a {@code campaign}, and lists its jobs. */
@NullMarked
package org.tspec.semantics.campaign;

import org.jspecify.annotations.NullMarked;
