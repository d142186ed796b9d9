/** Two measures of a layer beyond single mutants, which together with those give the blame score. */
@NullMarked
package org.tspec.keras.internal.probe;

import org.jspecify.annotations.NullMarked;
