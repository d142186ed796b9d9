/** What the two suites of relations share. */
@NullMarked
package org.tspec.forecast.internal;

import org.jspecify.annotations.NullMarked;
