/** Reads the files of Keras 2 and 3 as data: no code in them is ever run. */
@NullMarked
package org.tspec.keras.internal.file;

import org.jspecify.annotations.NullMarked;
