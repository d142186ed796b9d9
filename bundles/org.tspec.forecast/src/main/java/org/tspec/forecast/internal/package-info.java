/** Runs a suite of relations, and reports on it. */
@NullMarked
package org.tspec.forecast.internal;

import org.jspecify.annotations.NullMarked;
