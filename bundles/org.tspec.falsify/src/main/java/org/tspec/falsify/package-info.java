/** Falsification: the search for inputs and parameters that break a requirement. */
@NullMarked
package org.tspec.falsify;

import org.jspecify.annotations.NullMarked;
