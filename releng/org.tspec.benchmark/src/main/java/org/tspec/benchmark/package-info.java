/** Measures speed and memory, side by side with other importers and with a loop in C. */
@NullMarked
package org.tspec.benchmark;

import org.jspecify.annotations.NullMarked;
