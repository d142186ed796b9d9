/** The checkpoint from which a run that was interrupted goes on. */
@NullMarked
package org.tspec.execution.internal;

import org.jspecify.annotations.NullMarked;
