/** Checks and translates a {@code search}. */
@NullMarked
package org.tspec.semantics.search;

import org.jspecify.annotations.NullMarked;
