/** Connections between FMU instances, and the order and the loops that follow from them. */
@NullMarked
package org.tspec.fmi.coupling;

import org.jspecify.annotations.NullMarked;
