/** Reads SSP 1.0 and 2.0 archives as flat systems of FMUs. */
@NullMarked
package org.tspec.fmi.ssp;

import org.jspecify.annotations.NullMarked;
