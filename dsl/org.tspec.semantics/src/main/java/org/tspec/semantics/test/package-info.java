/** Checks and translates a {@code test}. */
@NullMarked
package org.tspec.semantics.test;

import org.jspecify.annotations.NullMarked;
