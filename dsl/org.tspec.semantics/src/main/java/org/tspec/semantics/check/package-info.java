/** The checks of systems, and those that several kinds of job share. */
@NullMarked
package org.tspec.semantics.check;

import org.jspecify.annotations.NullMarked;
