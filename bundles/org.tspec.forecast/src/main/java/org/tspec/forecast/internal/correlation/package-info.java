/** The relations of a correlation analysis, and its reference. */
@NullMarked
package org.tspec.forecast.internal.correlation;

import org.jspecify.annotations.NullMarked;
