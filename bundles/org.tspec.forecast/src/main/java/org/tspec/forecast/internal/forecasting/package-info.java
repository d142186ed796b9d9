/** The relations of a forecaster. */
@NullMarked
package org.tspec.forecast.internal.forecasting;

import org.jspecify.annotations.NullMarked;
