/** The program under test, and the protocol by which it is called. */
@NullMarked
package org.tspec.forecast.internal.program;

import org.jspecify.annotations.NullMarked;
