/** Reads the options of {@code with}. */
@NullMarked
package org.tspec.semantics.option;

import org.jspecify.annotations.NullMarked;
