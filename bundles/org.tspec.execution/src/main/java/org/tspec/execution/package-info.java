/** Runs planned jobs on a pool of workers, with checkpoints, and publishes their results. */
@NullMarked
package org.tspec.execution;

import org.jspecify.annotations.NullMarked;
