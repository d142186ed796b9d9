/** The output folder of a run. */
@NullMarked
package org.tspec.results;

import org.jspecify.annotations.NullMarked;
