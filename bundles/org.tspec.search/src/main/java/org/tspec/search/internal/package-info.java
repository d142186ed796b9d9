/** The parts of the genetic programming. A deviation is an array of channels, each an array of samples. */
@NullMarked
package org.tspec.search.internal;

import org.jspecify.annotations.NullMarked;
