/** Signals sampled on an even grid. */
@NullMarked
package org.tspec.core.trace;

import org.jspecify.annotations.NullMarked;
