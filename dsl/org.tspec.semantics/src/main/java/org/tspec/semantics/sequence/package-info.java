/** Sequences: drives, waits and expectations that follow each other as the system answers. */
@NullMarked
package org.tspec.semantics.sequence;

import org.jspecify.annotations.NullMarked;
