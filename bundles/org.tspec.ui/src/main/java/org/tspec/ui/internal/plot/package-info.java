/** Plots traces. */
@NullMarked
package org.tspec.ui.internal.plot;

import org.jspecify.annotations.NullMarked;
