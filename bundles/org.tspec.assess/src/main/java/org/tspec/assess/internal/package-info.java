/** The algorithms behind the monitor. */
@NullMarked
package org.tspec.assess.internal;

import org.jspecify.annotations.NullMarked;
