/** Values of variables that come from files. */
@NullMarked
package org.tspec.semantics.calibration;

import org.jspecify.annotations.NullMarked;
