/** Reads the files of Keras 2 and 3 as data: no code in them is ever run. */
@NullMarked
package org.tspec.localize.internal.keras;

import org.jspecify.annotations.NullMarked;
