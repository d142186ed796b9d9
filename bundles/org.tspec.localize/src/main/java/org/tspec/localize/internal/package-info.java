/** Mutants of a system of FMUs, and what they do to its tests. */
@NullMarked
package org.tspec.localize.internal;

import org.jspecify.annotations.NullMarked;
