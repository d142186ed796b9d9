/** A network's tests: inputs and labels, from NumPy arrays and tables. */
@NullMarked
package org.tspec.localize.internal.data;

import org.jspecify.annotations.NullMarked;
