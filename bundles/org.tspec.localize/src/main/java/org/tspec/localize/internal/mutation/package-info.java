/** The mutants of a network, and what each does to the tests. */
@NullMarked
package org.tspec.localize.internal.mutation;

import org.jspecify.annotations.NullMarked;
