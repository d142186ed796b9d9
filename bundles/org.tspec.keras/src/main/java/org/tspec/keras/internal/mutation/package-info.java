/** The mutants of a network, and what each does to the tests. */
@NullMarked
package org.tspec.keras.internal.mutation;

import org.jspecify.annotations.NullMarked;
