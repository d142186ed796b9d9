/** Systems: their FMUs, connections and faults. */
@NullMarked
package org.tspec.semantics.system;

import org.jspecify.annotations.NullMarked;
