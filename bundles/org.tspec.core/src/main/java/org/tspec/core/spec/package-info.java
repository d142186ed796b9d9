/** Writes the text of specs, without the parser. */
@NullMarked
package org.tspec.core.spec;

import org.jspecify.annotations.NullMarked;
