/** The metamorphic job, after Dwarakanath et al., "Metamorphic Testing of a Deep Learning based Forecaster" (2019). */
@NullMarked
package org.tspec.forecast;

import org.jspecify.annotations.NullMarked;
