/** The checkpoint from which a run that was broken off goes on. */
@NullMarked
package org.tspec.runner.internal.resume;

import org.jspecify.annotations.NullMarked;
