/** What runs inside a worker process: the only code that calls FMUs. */
@NullMarked
package org.tspec.cosim.internal.worker;

import org.jspecify.annotations.NullMarked;
