/** The {@code localize} job, for networks and for systems of FMUs. */
@NullMarked
package org.tspec.localize;

import org.jspecify.annotations.NullMarked;
