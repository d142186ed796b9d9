/** Signals sampled on a grid of whole nanoseconds. */
@NullMarked
package org.tspec.core.trace;

import org.jspecify.annotations.NullMarked;
