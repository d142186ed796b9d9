/** Writes a campaign for other FMI tools, and reads its manifest. */
@NullMarked
package org.tspec.export;

import org.jspecify.annotations.NullMarked;
