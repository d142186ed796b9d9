/** What all checks and translators use, and the service by which a feature joins the language. */
@NullMarked
package org.tspec.semantics.common;

import org.jspecify.annotations.NullMarked;
