/** Judges traces against requirements in signal temporal logic. */
@NullMarked
package org.tspec.assess;

import org.jspecify.annotations.NullMarked;
