/** The {@code localize} job, on a system of FMUs, and the options and results that it shares with networks. */
@NullMarked
package org.tspec.localize;

import org.jspecify.annotations.NullMarked;
