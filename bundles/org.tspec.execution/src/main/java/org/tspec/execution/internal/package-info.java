/** The checkpoint from which a run that was broken off goes on. */
@NullMarked
package org.tspec.execution.internal;

import org.jspecify.annotations.NullMarked;
