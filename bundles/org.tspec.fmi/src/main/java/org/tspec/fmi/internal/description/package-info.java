/** Reads the model descriptions of FMI 1, 2 and 3 into one form. */
@NullMarked
package org.tspec.fmi.internal.description;

import org.jspecify.annotations.NullMarked;
