/** A chain of layers, and its inference in single precision. */
@NullMarked
package org.tspec.keras.internal.network;

import org.jspecify.annotations.NullMarked;
