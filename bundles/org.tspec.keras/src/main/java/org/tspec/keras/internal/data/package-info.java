/** A network's tests: inputs and labels, from NumPy arrays and tables. */
@NullMarked
package org.tspec.keras.internal.data;

import org.jspecify.annotations.NullMarked;
