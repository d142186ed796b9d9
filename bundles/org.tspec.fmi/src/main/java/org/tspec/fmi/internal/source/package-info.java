/** Compiles FMUs that come as C sources. */
@NullMarked
package org.tspec.fmi.internal.source;

import org.jspecify.annotations.NullMarked;
