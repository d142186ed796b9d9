/** The optional parts of TSpec, whose libraries are too large for the command. */
@NullMarked
package org.tspec.io.addon;

import org.jspecify.annotations.NullMarked;
