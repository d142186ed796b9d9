/** The host's side of the workers: plans, processes and the channel between them. */
@NullMarked
package org.tspec.cosim.internal;

import org.jspecify.annotations.NullMarked;
