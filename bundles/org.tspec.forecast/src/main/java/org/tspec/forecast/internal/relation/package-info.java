/** What the two suites of relations share. */
@NullMarked
package org.tspec.forecast.internal.relation;

import org.jspecify.annotations.NullMarked;
