/** Shows what an FMU says of itself. None of its code runs. */
@NullMarked
package org.tspec.ui.internal.fmu;

import org.jspecify.annotations.NullMarked;
