/** Systems that are recorded logs. */
@NullMarked
package org.tspec.semantics.log;

import org.jspecify.annotations.NullMarked;
