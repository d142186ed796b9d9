/** The portfolio of search methods, and the records of a falsification. */
@NullMarked
package org.tspec.falsify.internal;

import org.jspecify.annotations.NullMarked;
