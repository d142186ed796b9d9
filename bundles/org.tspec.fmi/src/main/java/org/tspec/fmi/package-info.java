/** FMU archives and what they declare. Nothing in this package runs an FMU's code. */
@NullMarked
package org.tspec.fmi;

import org.jspecify.annotations.NullMarked;
