/** How one FMU is simulated, probed and described without a spec. */
@NullMarked
package org.tspec.fmutools.internal;

import org.jspecify.annotations.NullMarked;
