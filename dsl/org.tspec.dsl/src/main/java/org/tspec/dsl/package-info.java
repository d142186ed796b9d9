/** Reads and checks .tspec files. */
@NullMarked
package org.tspec.dsl;

import org.jspecify.annotations.NullMarked;
