/** How one FMU is simulated, probed and described without a spec. */
@NullMarked
package org.tspec.runner.internal.single;

import org.jspecify.annotations.NullMarked;
