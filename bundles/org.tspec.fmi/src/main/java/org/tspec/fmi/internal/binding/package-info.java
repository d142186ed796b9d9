/** The native calls. Only worker processes use this package, as an FMU can take its process down. */
@NullMarked
package org.tspec.fmi.internal.binding;

import org.jspecify.annotations.NullMarked;
