/** Reads ASAM MDF 4. */
@NullMarked
package org.tspec.io.internal.mdf;

import org.jspecify.annotations.NullMarked;
