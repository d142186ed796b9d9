/** What all checks and translators use. */
@NullMarked
package org.tspec.semantics.common;

import org.jspecify.annotations.NullMarked;
